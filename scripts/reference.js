// The API reference, as Markdown.

/** Props that several elements have are listed once, under these titles. */
const SHARED = {
  CommonProps: 'Every element',
  TreeProps: 'Every element',
  InputProps: 'Input',
  PaintProps: 'Blending and depth',
  RootOptions: 'Root options',
};

const cell = (text) => text.replaceAll('|', '\\|');
const linkTo = (title) => `[${title.toLowerCase()}](#${title.toLowerCase().replaceAll(' ', '-')})`;

function tableOf(members) {
  const rows = members.map(
    ({ name, type, required, doc }) => `| \`${name}${required ? '' : '?'}\` | \`${cell(type)}\` | ${cell(doc)} |`,
  );
  return rows.length > 0 ? ['| Name | Type | |', '| - | - | - |', ...rows].join('\n') : '';
}

function elementOf({ name, doc, members }) {
  const shared = [...new Set(members.map(({ from }) => SHARED[from]).filter(Boolean))];
  const also = shared.length > 0 ? `It takes the props of: ${shared.map(linkTo).join(', ')}.` : '';
  return [`### \`<${name}>\``, `${doc} ${also}`, tableOf(members.filter(({ from }) => !SHARED[from]))];
}

const functionOf = ({ name, doc, signature }) => [
  `### \`${name}\``,
  doc,
  signature === name ? '' : `\`\`\`typescript\n${signature}\n\`\`\``,
];

const typeOf = ({ name, doc, signature, members }) => [
  `### \`${name}\``,
  doc,
  signature ? `\`${signature}\`` : tableOf(members),
];

export function referenceOf(entries) {
  const members = Object.values(entries)
    .flat()
    .flatMap((each) => (each.kind === 'element' ? each.members : []));
  const shared = [...new Set(Object.values(SHARED))].flatMap((title) => {
    const own = members.filter(({ from }) => SHARED[from] === title);
    return [`### ${title}`, tableOf([...new Map(own.map((member) => [member.name, member])).values()])];
  });
  const sections = Object.entries(entries).flatMap(([entry, exports]) => {
    const of = (wanted) => exports.filter(({ kind }) => kind === wanted);
    const types = of('type').filter(({ name }) => !/.(Props|Node)$/.test(name) && !SHARED[name]);
    return [
      `## ${entry}`,
      ...of('element').flatMap(elementOf),
      ...of('function').flatMap(functionOf),
      ...types.flatMap(typeOf),
    ];
  });
  const opening =
    '`npm run api` makes this page from the types. Each element also has the types of its props and of its ref, ' +
    'such as `SpriteProps` and `SpriteNode`. A node has each prop as a property, and the methods in [Scenes](scenes.md#refs).';
  return ['# API reference', opening, ...sections, '## Shared props', ...shared].filter(Boolean).join('\n\n');
}
