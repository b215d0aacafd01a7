import { formatted, table, writeWhenRun } from './markdown.js';

export const PAGE = new URL('../docs/libraries.md', import.meta.url);

const INTRODUCTION = `# Supported libraries

<!-- Written by \`npm run build && node scripts/write-library-table.js\`. -->

trustlint has a model of each library below. A package also covers its subpaths. The common collection functions of Lodash, Underscore and es-toolkit, neverthrow's results and the sums of dinero.js are followed like the language's own. Any other package passes its arguments' labels on to its result; to say more of one, [write a model](library-models.md).`;

const ROLE_WORDS = {
  model: 'model calls',
  tool: 'tools',
  hostedTool: 'hosted tools',
  gate: 'approval',
  source: 'untrusted text',
  query: 'queries',
  schema: 'tables',
  action: 'actions',
  request: 'requests',
  publish: 'payloads',
  subscribe: 'payloads',
  sink: 'sinks',
  encoder: 'encoders',
  validator: 'validation',
  measure: 'results with no text',
};

/** The page for `groups`, which maps a heading to its models. */
export function libraryPage(groups) {
  const sections = Object.entries(groups).flatMap(([heading, libraries]) => [
    `## ${heading}`,
    table(
      ['Library', 'Packages', 'Modelled'],
      libraries.toSorted((a, b) => a.name.localeCompare(b.name, 'en')).map(rowOf),
    ),
  ]);
  return formatted(PAGE, [INTRODUCTION, ...sections]);
}

function rowOf({ name, packages, members }) {
  const imports = packages.map((it) => (it === 'globalThis' ? 'globals' : `\`${it}\``));
  const roles = Object.values(members).flat();
  const words = Object.entries(ROLE_WORDS)
    .filter(([role]) => roles.some(({ is }) => is === role))
    .map(([, word]) => word);
  if (JSON.stringify(roles).includes('$session')) words.push('sessions');
  const modelled = [...new Set(words)].join(', ') || 'values passed on';
  return [name, imports.join(', ') || 'any', modelled];
}

await writeWhenRun(import.meta.url, PAGE, async () => {
  const { libraryGroups } = await import('../dist/analyzers/libraries/index.js');
  return libraryPage(libraryGroups);
});
