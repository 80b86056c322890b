// Those that every frame uses. With cold caches, reading one from the context takes about a microsecond.
type Gl = WebGL2RenderingContext;

export const COLOR_BUFFER_BIT: Gl['COLOR_BUFFER_BIT'] = 0x4000;
export const FLOAT: Gl['FLOAT'] = 0x1406;
export const RGBA: Gl['RGBA'] = 0x1908;
export const TEXTURE_2D: Gl['TEXTURE_2D'] = 0x0de1;
export const TRIANGLES: Gl['TRIANGLES'] = 0x0004;
export const UNSIGNED_INT: Gl['UNSIGNED_INT'] = 0x1405;
