// The atlas: people, the parts of the ghost, items and panels.
import { INK, pack, Picture, range, saveJson } from './picture.js';

// h and H are hair, s and S skin, c and C clothes, a their trim, p trousers and b boots.
const HEADS = {
  down: '..HHHHHH.. .HHHHHHhh. HHHHHHhhhh HHhHhhhhhh hhsshssshh hsskssksSh hsskssksSh .srssssrS. ..SssssS..',
  up: '..HHHHHH.. .HHHHHHhh. HHHHHHhhhh HHHHHhhhhh hHHhhhhhhh hhhhhhhhhh hhhhhhhhhh .hhhhhhhh. ..ShhhhS..',
  right: '..HHHHHH.. .HHHHHHHh. HHHHHHHhhh HHHhhhhhhh hhhhhsshs. hhhhsssks. hhhSsssks. .hhSssrss. ..hSssss..',
};
const BODIES = {
  down: [
    '..aaaaaa.. .CCCaaccc. .CCCCaccc. .sCCCcccs. ..bbybbb.. ..pp..pp.. ..bb..bb..',
    '..aaaaaa.. .CCCaaccc. .sCCCaccc. ..CCCcccc. ..bbybbbs. ..pp..bb.. ..bb......',
  ],
  up: [
    '..aaaaaa.. .CCCCcccc. .CCCCcccc. .sCCCcccs. ..bbbbbb.. ..pp..pp.. ..bb..bb..',
    '..aaaaaa.. .CCCCcccc. .sCCCcccc. ..CCCcccc. ..bbbbbbs. ..pp..bb.. ..bb......',
  ],
  right: [
    '..aaaaaa.. ..aCcCCc.. ...CcCCc.. ...CsCCc.. ...bbbbb.. ....ppp... ....bbbb..',
    '.aaaaaaa.. ...CcCCc.. ...CCccs.. ...CCCCc.. ...bbbbb.. ..pp..pp.. ..bb...bb.',
  ],
};
const SKIN = { k: INK, s: 0xf7c9a0, S: 0xdba07c, r: 0xf59a8c, y: 0xffd75e, b: 0x63402c };
const PEOPLE = {
  hero: { H: 0xc9713d, h: 0x96482e, C: 0x4f8fe0, c: 0x3a68b8, a: 0xee5a4f, p: 0x3d4058 },
  maren: { H: 0xf2f0f5, h: 0xb9b6cc, C: 0x9a62c4, c: 0x74459e, a: 0xffd75e, p: 0x74459e },
  odo: {
    H: 0x4a4458,
    h: 0x353046,
    C: 0xf0b848,
    c: 0xcc8a34,
    a: 0xf4ecdc,
    p: 0x3f6a50,
    s: 0xc98f66,
    S: 0xa66f4e,
    r: 0xc97a5e,
  },
};

/** Steps 0 and 2 stand, and 1 and 3 stride. */
function pose(palette, facing, step) {
  if (facing === 'left') return pose(palette, 'right', step).mirrored();
  const body = Picture.of(BODIES[facing][step % 2], palette);
  return new Picture(14, 20)
    .put(step === 3 && facing !== 'right' ? body.mirrored() : body, 2, 11)
    .put(Picture.of(HEADS[facing], palette), 2, 2 + (step % 2))
    .outlined()
    .grounded(6, 2);
}

const icon = (text, palette) => {
  const picture = Picture.of(text, { W: 0xffffff, ...palette });
  return new Picture(picture.width + 2, picture.height + 2).put(picture, 1, 1).outlined();
};

/** A nine-slice with borders of 4. Its colours go from the outside in. */
const panel = (colors) =>
  new Picture(12, 12).paint((x, y) => {
    const [across, down] = [Math.min(x, 11 - x), Math.min(y, 11 - y)];
    const ring = Math.min(across, down, across + down - 2);
    return ring < 0 ? undefined : colors[Math.min(ring, colors.length - 1)];
  });

const SHEET = [0x9fb8e8, 0xd2e4fa, 0xffffff, 0xffffff];
const ghost = new Picture(18, 22)
  .rect(2, 9, 14, 12, (x, y) =>
    y > 9 + Math.sin(x * 1.35) * 1.6 ? undefined : x > 10 ? SHEET[0] : x > 7 || y > 6 ? SHEET[1] : SHEET[2],
  )
  .oval(9, 8, 7, 7, SHEET.slice(1));

const frames = {
  'ghost-body': ghost.outlined(0x4a5a9a),
  'ghost-arm': new Picture(9, 7).oval(4.5, 3.5, 3.5, 2.4, SHEET).outlined(0x4a5a9a),
  'ghost-face': Picture.of('kk...kk kk...kk r.....r ...k...', { k: 0x35407a, r: 0xffb3c8 }),
  lantern: icon('..i.. .i.i. iiiii yWWWy yWWWy yyyyy iiiii', { i: 0x3d4058, y: 0xffc95e }),
  glow: new Picture(32, 32).paint((x, y) => [
    0xffc060,
    Math.ceil(Math.max(1 - Math.hypot(x - 15.5, y - 15.5) / 16, 0) * 4) * 26,
  ]),
  oil: icon('...ww... ...ww... ..gggg.. ...gg... .ggWggg. gWyyyyyg gWyyyyog gyyyyoog .gooooG.', {
    w: 0x8a5a3a,
    g: 0xbfe6ee,
    G: 0x8fb8cc,
    y: 0xffc95e,
    o: 0xe8943a,
  }),
  key: icon('.WWy...... Wy.yo..... y...yyyyyy yy.yo..o.o .ooo...o.o', { y: 0xffd75e, o: 0xd09430 }),
  pendant: icon('c......c c......c .c....c. ..cccc.. ..WWbb.. .WWb.... .Wbb.... .Wbbb.d. ..bbdd..', {
    c: 0xffd75e,
    b: 0x9fd8ff,
    d: 0x6497d6,
  }),
  mushroom: icon('..rrrr.. .rWrrrR. rrrrrWRR rWrrRRRR .RRRRRR. ...ss... ...sS... ..ssSS..', {
    r: 0xee5a4f,
    R: 0xb83a44,
    s: 0xf4ecdc,
    S: 0xcdb78f,
  }),
  apple: icon('....wg.. ...wgg.. .rrwrrR. rWrrrrRR rWrrrrRR rrrrrRRR .rrrRRR. ..RR.R..', {
    r: 0xee5a4f,
    R: 0xb83a44,
    w: 0x63402c,
    g: 0x6fba52,
  }),
  bag: icon('.ll..ll. ..llww.. ...yy... .lllwww. llllwwww lllwwwwd llwwwwdd .wwwddd.', {
    l: 0xd6a56c,
    w: 0xb07848,
    d: 0x8a5a3a,
    y: 0xee5a4f,
  }),
  chest: icon(
    '.lyllllllllyl. llyllllllllyll wwywwwwwwwwyww ddoddyyyyddodd wwywwykkywwyww wwywwyyyywwyww wwywwwwwwwwyww ddoddddddddodd',
    { l: 0xc08a56, w: 0x96613c, d: 0x63402c, y: 0xffd75e, o: 0xd09430, k: INK },
  ),
  arrow: icon('yyyyy .yyy. ..y..', { y: 0xffd75e }),
  panel: panel([INK, 0xe8c888, 0x8a6240, [0x252040, 240]]),
  slot: panel([0x171430, 0x3b3560]),
  'slot-chosen': panel([0xffd75e, 0x564c86]),
};
const animations = {};
for (const [who, colors] of Object.entries(PEOPLE)) {
  for (const facing of ['down', 'up', 'left', 'right']) {
    animations[`${who}-${facing}`] = range(4).map((step) => `${who}-${facing}-${step}`);
    for (const step of range(4)) frames[`${who}-${facing}-${step}`] = pose({ ...SKIN, ...colors }, facing, step);
  }
}

const { sheet, places } = pack(Object.values(frames), 224);
saveJson('sprites.json', {
  frames: Object.fromEntries(
    places.map(({ x, y, width: w, height: h }, i) => [Object.keys(frames)[i], { frame: { x, y, w, h } }]),
  ),
  animations,
  meta: { image: sheet.save('sprites.png').image },
});
