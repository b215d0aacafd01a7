import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { loadProject } from '../../analyzers/project/load.js';
import { analyze } from '../../index.js';
import { buildReport } from '../../rules/report.js';
import { brief } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { LABELLED_TABLE, mailTool, NOTES_PROJECT, READ_NOTES } from '../support/samples.js';

const analyse = (files) => analyze({ root: folderWith(files).path });
const mapFiles = (files, change) => Object.fromEntries(Object.entries(files).map(change));
const PLAIN = { ...NOTES_PROJECT, 'src/mail.ts': mailTool({ comment: '// naïve 注文 🙂' }) };

test.each([
  ['a byte order mark', (text) => `\uFEFF${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['UTF-16 LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['UTF-16 BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
])('%s gives the report of the plain form', async (_, encode) => {
  const plain = await analyse(PLAIN);
  expect(plain.findings).toHaveLength(2);
  expect(await analyse(mapFiles(PLAIN, ([file, text]) => [file, encode(text)]))).toEqual(plain);
});

test.each(['my app', '(app)/[id]', '.hidden', 'données', '{a,b}!'])(
  'a folder named %s',
  async (name) => {
    const folder = folderWith(mapFiles(PLAIN, ([file, text]) => [`${name}/${file}`, text]));
    const plain = await analyse(PLAIN);
    expect(await analyze({ root: folder.at(name) })).toEqual(plain);
    expect(brief(await analyze({ root: folder.path }))).toEqual(
      brief(plain).map((it) => `${name}/${it}`),
    );
  },
);

test('non-ASCII text before a finding moves neither its line nor its fingerprint', async () => {
  const withText = (text) =>
    analyse({ 'a.ts': mailTool().replace('await', `/* ${text} */ await`) });
  expect((await withText('é🙂\u2028')).findings).toEqual((await withText('abcd')).findings);
});

test('fingerprints outlast moved lines and reformatting, and differ for equal faults', async () => {
  const fingerprints = async (text) =>
    (await analyse({ 'a.ts': text })).findings.map((it) => it.fingerprint);
  const reformatted = `\n\n${mailTool().replaceAll("'", '"').replaceAll(', ', ',\n')}`;
  expect(await fingerprints(reformatted)).toEqual(await fingerprints(mailTool()));
  const twice = mailTool() + mailTool({ name: 'other' }).split('\n').slice(5).join('\n');
  expect(new Set(await fingerprints(twice)).size).toBe(2);
});

test('import cycles and `export *` webs', async () => {
  const report = await analyse({
    ...NOTES_PROJECT,
    'src/notes.ts': "export * from './a'; export * from './b';",
    'src/a.ts': "export * from './notes'; export * from './b';",
    'src/b.ts': "export * from './a'; export * from './c';",
    'src/c.ts': `import './agent';\n${READ_NOTES}`,
  });
  expect(brief(report)).toEqual(['src/agent.ts:6 no-untrusted-model-context']);
});

test('a bound that is hit is a gap, and gives the same report each time', async () => {
  const names = Array.from({ length: 60 }, (_, index) => `v${index}`);
  // Each round of the loop moves the address one variable on.
  const shifts = names.slice(1).map((name, index) => `${names[index]} = ${name};`);
  const loop = `let ${names.map((name) => `${name} = 0`)};
    while (Math.random()) { ${shifts.join(' ')} v59 = address; }`;
  const files = { 'a.ts': mailTool({ comment: loop }) };
  const report = await analyse(files);
  expect(report.gaps).toMatchObject([{ file: 'a.ts', line: 10 }]);
  expect(report.findings).toHaveLength(1);
  expect(await analyse(files)).toEqual(report);
});

test('a dump, dbt models, a down migration and a broken statement', async () => {
  const { columns, gaps, failures } = await analyse({
    'db/dump.sql': [
      '\\restrict abc',
      LABELLED_TABLE,
      'COPY public.orders (id, notes) FROM stdin;',
      "1\tit's; drop table orders;",
      '\\.',
    ].join('\n'),
    'db/migrations/1.down.sql': 'drop table orders;',
    'models/base.sql': "select notes from {{ source('shop', 'orders') }}",
    'models/top.sql': "select * from {{ ref('base') }}",
    'jobs/nightly.sql': 'select notes from orders where );\nselect notes from orders;',
  });
  const readers = columns[0].readers.map((it) => `${it.file}:${it.line} ${it.certainty}`);
  expect(readers).toEqual([
    'jobs/nightly.sql:1 possible',
    'jobs/nightly.sql:2 certain',
    'models/base.sql:1 certain',
    'models/top.sql:1 certain',
  ]);
  expect({ gaps, failures }).toMatchObject({
    gaps: [{ file: 'jobs/nightly.sql', line: 1 }],
    failures: [],
  });
});

test('truncated and mutated source is analysed or named, and never crashes', async () => {
  const cwd = new URL('../../examples/refund-agent/vulnerable', import.meta.url).pathname;
  const names = glob.sync('**/*.{ts,tsx,sql}', { cwd, ignore: ['**/*.test.ts'] }).sort();
  const files = Object.fromEntries(
    names.map((name) => [name, readFileSync(`${cwd}/${name}`, 'utf8')]),
  );
  const TOKEN = /\w+|[^]/g;
  const mutations = {
    truncate: (text, a) => text.slice(0, a % text.length),
    dropLine: (text, a) =>
      text
        .split('\n')
        .filter((_, index, all) => index !== a % all.length)
        .join('\n'),
    swapWord: (text, a, b) => {
      const tokens = text.match(TOKEN);
      const words = [...tokens.keys()].filter((index) => /\w/.test(tokens[index]));
      return tokens.with(words[a % words.length], tokens[words[b % words.length]]).join('');
    },
  };
  const mutation = fc.tuple(fc.constantFrom(...Object.values(mutations)), fc.nat(), fc.nat());
  const plan = fc.dictionary(fc.constantFrom(...names), mutation, { minKeys: 3, maxKeys: 8 });
  await fc.assert(
    fc.asyncProperty(plan, async (changes) => {
      const overlay = mapFiles(changes, ([file, [mutate, a, b]]) => [
        file,
        mutate(files[file], a, b),
      ]);
      const project = await loadProject({ root: cwd, overlay, config: {} });
      const { coverage, failures } = await buildReport(project);
      const named = [
        ...project.modules.keys(),
        ...project.schemaFiles,
        ...failures.map(({ file }) => file),
      ];
      expect(named).toEqual(expect.arrayContaining(names));
      expect(coverage.files).toBeGreaterThanOrEqual(project.modules.size);
    }),
    { seed: 1, numRuns: 60 },
  );
});
