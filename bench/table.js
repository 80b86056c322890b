const PEERS = { pixi: 'PixiJS', three: 'three.js', phaser: 'Phaser', leafer: 'LeaferJS' };

export const round = (value) => Number(value.toPrecision(value < 100 ? 2 : 3)).toString();

/** The peer that is quickest by `field`, with its figures. */
export function bestPeer(results, field) {
  const peers = Object.keys(PEERS).filter((name) => results[name]);
  const [best] = peers.sort((a, b) => results[a][field] - results[b][field]);
  return { label: PEERS[best], ...results[best] };
}

const markdown = (head, lines) =>
  [head, head.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/** A ratio that misses its goal is in bold. */
const verdict = (ratio, goal) =>
  !goal ? round(ratio) : `${ratio < goal ? `**${round(ratio)}**` : round(ratio)} (${goal})`;

export const speedTable = (rows) =>
  markdown(
    [
      'case',
      'best peer',
      'main thread, ms: ours / peer',
      'times faster (goal)',
      'whole frame, ms',
      'times faster (goal)',
      'worst frame, ms',
      'GPU memory, MB',
      'draws',
      'difference',
    ],
    rows.map(({ name, goal, wholeGoal, results }) => {
      const { multiplane: ours } = results;
      const peer = bestPeer(results, 'main');
      const columns = (field, wanted) => {
        const best = bestPeer(results, field)[field];
        return [[ours[field], best].map(round).join(' / '), verdict(best / ours[field], wanted)];
      };
      return [
        name,
        peer.label,
        ...columns('main', goal),
        ...columns('whole', wholeGoal),
        [ours, peer].map(({ worst }) => round(worst)).join(' / '),
        [ours, peer].map(({ gpuBytes }) => round(gpuBytes / 2 ** 20)).join(' / '),
        `${ours.draws} / ${peer.draws}`,
        peer.difference.toFixed(1),
      ];
    }),
  );

export const headlineTable = (rows) =>
  markdown(
    ['Each frame', 'multiplane', 'best peer'],
    rows
      .filter(({ headline }) => headline)
      .map(({ headline, results }) => {
        const peer = bestPeer(results, 'main');
        return [headline, `${round(results.multiplane.main)} ms`, `${round(peer.main)} ms, ${peer.label}`];
      }),
  );

export const floorTable = (rows) =>
  markdown(
    ['case', 'main thread, ms: floor / bare', 'ours, times each', 'whole frame, ms', 'ours, times each', 'difference'],
    rows
      .filter(({ results }) => results.floor ?? results.bare)
      .map(({ name, results: { multiplane: ours, floor, bare } }) => {
        const both = (figure) => [floor, bare].map((least) => (least ? round(figure(least)) : '-')).join(' / ');
        return [
          name,
          ...['main', 'whole'].flatMap((field) => [
            both((least) => least[field]),
            both((least) => ours[field] / least[field]),
          ]),
          bare?.difference.toFixed(1) ?? '-',
        ];
      }),
  );

export const scaleTable = (rows) =>
  markdown(
    ['ten times the count', 'times the main thread', 'times the whole frame', 'times the heap'],
    rows
      .filter(({ tenth }) => tenth)
      .map(({ name, results, tenth }) => [
        name,
        ...['main', 'whole', 'bytes'].map((field) => round(results.multiplane[field] / tenth[field])),
      ]),
  );

export const memoryTable = (rows) =>
  markdown(
    ['ours / PixiJS', 'bytes of heap for each of the count', 'bytes allocated in a frame'],
    rows
      .filter(({ results }) => results.multiplane.garbage !== undefined)
      .map(({ name, count, results: { multiplane, pixi } }) => [
        name,
        [multiplane, pixi].map(({ bytes }) => Math.round(bytes / count)).join(' / '),
        [multiplane, pixi].map(({ garbage }) => garbage).join(' / '),
      ]),
  );

export const pixelTable = (rows) =>
  markdown(
    ['case', 'whole frame, ms', `times ${rows[0].name}`],
    rows.map(({ name, results: { multiplane } }) => [
      name,
      round(multiplane.whole),
      round(multiplane.whole / rows[0].results.multiplane.whole),
    ]),
  );
