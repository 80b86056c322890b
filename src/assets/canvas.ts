/** A canvas that is not in the page. Safari 15 has no `OffscreenCanvas`. */
export function createCanvas(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement('canvas'), { width, height });
}
