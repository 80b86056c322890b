import { MIPMAP_LEVELS } from '../../frame/averaging.js';
import { pageLimit } from '../../frame/commands.js';
import { DETAIL_TEXELS } from '../../frame/lights.js';
import * as record from '../../frame/quad-record.js';
import { BENDING } from './normal-maps.js';

// What the shaders of lit quads get, once some have normal maps or some light has walls.

const varyings = (direction: 'in' | 'out', normals: boolean) =>
  `\nflat ${direction} vec4 normalsAt${normals ? ', toNormals, normalBounds' : ''};\n`;

/** In `normalsAt`, the page becomes one more than its place among those of the draw. */
const vertexMain = (normals: boolean) => `${varyings('out', normals)}
uniform sampler2D details;
void main() {
  placeQuad();
  int slot = gl_VertexID >> 2;
  bool detailed = (int(RECORD(${record.TRANSFORM}).y) & ${record.DETAILED}) != 0;
  normalsAt = detailed ? read(details, slot, ${DETAIL_TEXELS}, 0) : vec4(0);
#if ${Number(normals)}
  toNormals = detailed ? read(details, slot, ${DETAIL_TEXELS}, 1) : vec4(0);
  normalBounds = detailed ? read(details, slot, ${DETAIL_TEXELS}, 2) : vec4(0);
  float place = 0.;
  for (int i = 0; i < PAGES; i++) if (pages[i / 4][i % 4].x == normalsAt.z) place = float(i + 1);
  normalsAt.z = place;
#endif
}`;

const readFrom = (page: number) => `
#if PAGES > ${page}
  if (normalsAt.z == ${page + 1}.) return textureLod(page${page}, at / vec2(textureSize(page${page}, 0)), level);
#endif`;

const NORMALS = `
vec4 readNormals(vec2 at, float level) {${Array.from({ length: pageLimit(false) }, (_, page) => readFrom(page)).join('')}
  return vec4(0);
}
${BENDING}`;

/** The first point that a quad's picture is read at is where its normals are. Tiles and shaders move that. */
const FIRST_TAP = `bool wasTapped = false;
vec2 firstTap;
vec4 tap(vec2 at) {
  if (!wasTapped) firstTap = at;
  wasTapped = true;`;

const bent = (normals: boolean, walls: boolean) => `${varyings('in', normals)}${normals ? NORMALS : ''}
vec3 bent(vec3 face) {
  ${walls ? 'ownWalls = floor(normalsAt.w / 4.);' : ''}
  return ${normals ? `bentBy(face, wasTapped ? firstTap : uv, normalsAt, toNormals, normalBounds, rules.y > 0., AVERAGES > 0 && rules.w > 0. ? ${MIPMAP_LEVELS}. : -1.)` : 'face'};
}`;

export const withDetails =
  (normals: boolean, walls: boolean) =>
  (vertex: string, fragment: string): [string, string] => [
    vertex.replace('void main()', 'void placeQuad()') + vertexMain(normals),
    (normals ? fragment.replace(/vec4 tap\(vec2 at\)\s*\{/, FIRST_TAP) : fragment).replace(
      'void main()',
      `${bent(normals, walls)}\nvoid main()`,
    ),
  ];
