import { loadModel, Model, useModel } from 'multiplane';
import { expect, test, vi } from 'vitest';
import { Boundary, quietErrors } from '../support/boundary.jsx';
import { glb, pack, single, square, urlOf } from '../support/gltf.js';
import { pixelsOf, renderPixels, sharedRoot, span } from '../support/pixels.js';

function changed(change) {
  const file = pack(single([square()]));
  change(file.json, file.bytes);
  return file;
}

const withBuffer = (uri) =>
  JSON.stringify(changed((json, bytes) => (json.buffers[0].uri = uri(Uint8Array.from(bytes)))).json, null, 2);
const sound = glb(changed(() => {}));

test.each([
  ['an outside buffer', () => withBuffer(urlOf)],
  [
    'embedded data',
    () => withBuffer((bytes) => `data:application/octet-stream;base64,${btoa(String.fromCharCode(...bytes))}`),
  ],
  ['a byte-order mark and CRLF', () => `\uFEFF${withBuffer(urlOf).replaceAll('\n', '\r\n')}`],
  ['an unknown extension that is not required', () => glb(changed((json) => (json.extensionsUsed = ['ACME_fur'])))],
])('a file with %s draws', async (_, file) => {
  const src = await loadModel(urlOf(file()));
  expect(span(renderPixels(<Model src={src} x={8} y={8} />), 8)).toEqual([6, 10]);
});

test.each([
  ['cut short', sound.slice(0, sound.size - 9), 'it is cut short'],
  ['JSON cut short', withBuffer(urlOf).slice(0, 200), 'it is not glTF, or is cut short'],
  ['an HTML page', '<!DOCTYPE html><title>Not found</title>', 'it is an HTML page'],
  ['without its buffer', withBuffer(() => `blob:${location.origin}/gone`), /its buffer ".*gone" is missing/],
  ['short of buffer', withBuffer((bytes) => urlOf(bytes.subarray(0, 20))), 'is cut short: it has 20 bytes'],
  [
    'in need of an extension',
    glb(changed((json) => (json.extensionsRequired = ['ACME_fur']))),
    'the extension ACME_fur',
  ],
  ['counting past its bytes', glb(changed((json) => (json.accessors[0].count = 2e9))), 'counts 2000000000 items'],
  [
    'counting with no bytes',
    glb(changed((json) => Object.assign(json.accessors[0], { count: 5e7, bufferView: undefined }))),
    'claims 600000000 bytes',
  ],
  ['pointing at nothing', glb(changed((json) => (json.scenes[0].nodes = [7]))), 'it is not valid glTF'],
])('a file that is %s gives an error with the URL and the cause', async (_, file, cause) => {
  const url = urlOf(file);
  await expect(loadModel(url)).rejects.toThrow(`Could not load "${url}"`);
  await expect(loadModel(url)).rejects.toThrow(cause);
});

test('the app can catch the error, by onError or by a boundary, and the scene lives on', async () => {
  quietErrors();
  const url = urlOf(sound.slice(0, 30));
  const [onError, caught] = [vi.fn(), vi.fn(() => null)];
  const Hooked = () => <Model src={useModel(url)} />;
  const root = sharedRoot();
  root.render(
    <>
      <Model src={url} onError={onError} />
      <Boundary fallback={caught}>
        <Hooked />
      </Boundary>
      <Model src={urlOf(sound)} x={8} y={8} />
    </>,
  );
  await expect(root.ready()).rejects.toThrow(url);
  expect(onError.mock.calls[0][0].message).toContain(url);
  expect(caught.mock.calls[0][0].message).toContain(url);
  expect(span(pixelsOf(root), 8)).toEqual([6, 10]);
});

test('the Draco and meshopt decoders load when a file needs them', async () => {
  for (const name of ['draco', 'meshopt']) {
    const src = await loadModel(new URL(`../fixtures/square-${name}.glb`, import.meta.url).href);
    expect(span(renderPixels(<Model src={src} x={8} y={8} />), 8)).toEqual([6, 10]);
  }
});
