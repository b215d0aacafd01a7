import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { reportOf, trustlint } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import {
  AGENT,
  LABELLED_TABLE,
  mailTool,
  NOTES_PROJECT,
  PLAIN_TABLE,
  READ_NOTES,
  SAFE_MAIL_TOOL,
} from '../support/samples.js';

const readersOf = ({ columns }) =>
  columns.flatMap(({ readers }) => readers.map(({ file }) => file));

test('consumers lists the readers and sinks of a labelled column, in each format', async () => {
  const { path } = folderWith(NOTES_PROJECT);
  const printed = async (format) => (await trustlint(path, 'consumers', '-f', format)).stdout;
  expect(await printed('pretty')).toMatch(
    /column orders.notes \(labelled untrusted.*\n {2}Readers\n {4}- src\/notes.ts:5:\d+ {2}reads it by name\n {2}Sinks\n.*model with tools/,
  );
  expect(await printed('markdown')).toContain('  column0 --> reader1\n  reader1 ==> sink2\n');
  expect(parse(await printed('csv'), { columns: true })).toMatchObject([
    { table: 'orders', column: 'notes', role: 'reader', file: 'src/notes.ts', implicit: 'false' },
    { role: 'sink', kind: 'model-with-tools' },
  ]);
});

test('consumers reports the named columns alone, by database or ORM name', async () => {
  const { path } = folderWith({
    'schema.prisma':
      'model Order {\n id String @id\n /// @untrusted\n notes String\n title String @map("heading")\n @@map("orders")\n}',
  });
  const named = async (name) => (await reportOf(path, 'consumers', name)).columns;
  expect(await named('Order.title')).toMatchObject([
    { table: 'orders', column: 'heading', label: 'none' },
  ]);
  expect(await named('orders.notes')).toMatchObject([{ column: 'notes', label: 'declared' }]);
  expect(await trustlint(path, 'consumers', 'orders.note')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('orders.notes'),
  });
});

test.each([
  ['in the schema', { 'api/schema.sql': LABELLED_TABLE }],
  [
    'in a config',
    { 'api/schema.sql': PLAIN_TABLE, 'api/trustlint.config.json': { columns: ['orders.notes'] } },
  ],
  [
    'that its own copy of the schema lacks',
    { 'api/schema.sql': LABELLED_TABLE, 'bot/schema.sql': PLAIN_TABLE },
  ],
])("a root uses another's label %s", async (_, files) => {
  const { path } = folderWith({
    ...files,
    'api/package.json': {},
    'api/notes.ts': READ_NOTES,
    'bot/package.json': {},
    'bot/notes.ts': READ_NOTES.replace('select notes', 'select *'),
    'bot/agent.ts': AGENT,
  });
  const report = await reportOf(path, 'consumers', '--root', 'api', '--root', 'bot');
  expect(readersOf(report)).toEqual(['api/notes.ts', 'bot/notes.ts']);
  expect(report.columns).toMatchObject([{ label: 'declared', sinks: [{ file: 'bot/agent.ts' }] }]);
});

test('containment gives a verdict for each tool, the worst first', async () => {
  const { path } = folderWith({ 'a.ts': SAFE_MAIL_TOOL, 'b.ts': mailTool({ name: 'forward' }) });
  const { exit, stdout } = await trustlint(path, 'containment');
  expect(exit).toBe(0);
  expect(stdout).toMatch(
    /^uncontained: tool forward[^]*address \(recipient\)[^]*\ncontained: tool invite/,
  );
  expect(stdout).toContain('Verdicts: 1 uncontained, 1 contained.');
  expect((await trustlint(path, 'containment', '-f', 'markdown')).stdout).toContain(
    '### uncontained: `forward`',
  );
  expect((await reportOf(path, 'containment')).authorisers).toHaveLength(2);
});
