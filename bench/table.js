const PEERS = { pixi: 'PixiJS', three: 'three.js' };

const round = (value) => Number(value.toPrecision(value < 100 ? 2 : 3)).toString();

/** The peer that is quickest by `field`, with its figures. */
export function bestPeer(results, field) {
  const peers = Object.keys(PEERS).filter((name) => results[name]);
  const [best] = peers.sort((a, b) => results[a][field] - results[b][field]);
  return { label: PEERS[best], ...results[best] };
}

/** The results in Markdown. Each pair is ours, then the best peer's. */
export function table(rows) {
  const lines = rows.map(({ name, goal, draws, results }) => {
    const ours = results.multiplane;
    const peer = bestPeer(results, 'main');
    const { whole } = bestPeer(results, 'whole');
    return [
      name,
      peer.label,
      `${round(ours.main)} / ${round(peer.main)}`,
      `**${round(peer.main / ours.main)}**${goal ? ` (${goal})` : ''}`,
      `${round(ours.whole)} / ${round(whole)}`,
      round(whole / ours.whole),
      `${ours.draws} / ${peer.draws}${ours.draws > draws ? ` (over ${draws})` : ''}`,
      peer.difference.toFixed(1),
    ];
  });
  const head = [
    'case',
    'best peer',
    'main thread, ms',
    'times faster (goal)',
    'whole frame, ms',
    'times faster',
    'draws',
    'difference',
  ];
  return [head, head.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
