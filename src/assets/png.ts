const SIGNATURE = 0x89504e47;

/** Whether a file is a PNG that names no colour profile. Its gAMA and cHRM chunks do not count: tools write them unasked. */
export async function isUntaggedPng(file: Blob): Promise<boolean> {
  const bytes = await file.arrayBuffer();
  const view = new DataView(bytes);
  if (bytes.byteLength < 8 || view.getUint32(0) !== SIGNATURE) return false;
  // A chunk is its length, its name, its data and a checksum. A profile comes before the pixels.
  for (let at = 8; at + 8 <= bytes.byteLength; at += 12 + view.getUint32(at)) {
    const name = String.fromCharCode(...new Uint8Array(bytes, at + 4, 4));
    if (name === 'iCCP' || name === 'cICP') return false;
    if (name === 'IDAT') break;
  }
  return true;
}
