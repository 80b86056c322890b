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

/** A default is a value as it is written in code, or else words. */
export const isLiteral = (text) => /^(-?\d[\dxa-f.]*|true|false|'[^']*'|\[.*\])$/.test(text);

const defaultOf = ({ required, default: given = 'none' }) =>
  required ? 'required' : isLiteral(given) ? `\`${given}\`` : given;

/** A table of props has their defaults too. */
function tableOf(members, areProps = false) {
  const rows = members.map((member) => {
    const { name, type, required, doc } = member;
    return [
      `\`${name}${required || areProps ? '' : '?'}\``,
      `\`${type}\``,
      ...(areProps ? [defaultOf(member)] : []),
      doc,
    ];
  });
  const head = ['Name', 'Type', ...(areProps ? ['Default'] : []), 'Meaning'];
  return rows.length > 0
    ? [head, head.map(() => '-'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n')
    : '';
}

/** `node` is the type of its ref. */
function elementOf({ name, doc, members }, node) {
  const shared = [...new Set(members.map(({ from }) => SHARED[from]).filter(Boolean))];
  const also = shared.length > 0 ? `It takes the props of: ${shared.map(linkTo).join(', ')}.` : '';
  const own =
    node?.members.filter(
      (member) => member.from !== 'SceneNodeMethods' && !members.some((prop) => prop.name === member.name),
    ) ?? [];
  return [
    `### \`<${name}>\``,
    `${doc} ${also}`.trim(),
    tableOf(
      members.filter(({ from }) => !SHARED[from]),
      true,
    ),
    own.length > 0 && `Its node, a \`${node.name}\`, also has:`,
    tableOf(own),
  ];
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
    return [`### ${title}`, tableOf([...new Map(own.map((member) => [member.name, member])).values()], true)];
  });
  const sections = Object.entries(entries).flatMap(([entry, exports]) => {
    const of = (wanted) => exports.filter(({ kind }) => kind === wanted);
    const types = of('type').filter(({ name }) => !/.(Props|Node)$/.test(name) && !SHARED[name]);
    return [
      `## ${entry}`,
      ...of('element').flatMap((element) =>
        elementOf(
          element,
          exports.find(({ name }) => name === `${element.name}Node`),
        ),
      ),
      ...of('function').flatMap(functionOf),
      ...types.flatMap(typeOf),
    ];
  });
  const opening =
    '`npm run api` makes this page from the types. Each element also has the types of its props and of its ref, ' +
    'such as `SpriteProps` and `SpriteNode`. A node has each prop as a property, and the members of [every node](#every-node).';
  const common = entries.multiplane
    .find(({ name }) => name === 'SceneNode')
    .members.filter(({ from }) => from === 'SceneNodeMethods');
  return [
    '# API reference',
    opening,
    ...sections,
    '## Shared by elements',
    ...shared,
    '### Every node',
    tableOf(common),
  ]
    .filter(Boolean)
    .join('\n\n');
}
