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

const ROOTS = ['.', '../api', '../jobs'].flatMap((root) => ['--root', root]);

const readersOf = ({ columns }) =>
  columns.flatMap(({ readers }) => readers.map(({ file }) => file));

test('consumers lists the readers and sinks of a labelled column, in each format', async () => {
  const { path } = folderWith(NOTES_PROJECT);
  const printed = async (format) => (await trustlint(path, 'consumers', '-f', format)).stdout;
  expect(await printed('pretty')).toMatch(
    /^column: orders.notes \(labelled untrusted.*\n += readers:\n +- src\/notes.ts:5:\d+ +reads it by name\n += sinks:\n.*model with tools, read at src\/notes.ts:5\n/,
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

test('a root with no schema uses the schema of another, in each format', async () => {
  const cwd = folderWith({
    'api/schema.sql': LABELLED_TABLE,
    'bot/notes.ts': READ_NOTES,
    'jobs/export.py': 'cursor.execute("select notes from orders")',
  }).at('bot');
  const printed = async (format) =>
    (await trustlint(cwd, 'consumers', '-f', format, ...ROOTS)).stdout;
  const readers = [
    { file: 'bot/notes.ts', certainty: 'certain' },
    { file: 'jobs/export.py', certainty: 'possible' },
  ];
  expect(JSON.parse(await printed('json')).columns).toMatchObject([{ readers }]);
  expect(parse(await printed('csv'), { columns: true })).toMatchObject(readers);
  expect(await printed('pretty')).toMatch(/- \.\.\/jobs\/export.py:1:\d+ +may read it/);
  expect(await printed('markdown')).toContain('column0 -. possible .-> reader2');
});

test('containment gives a verdict for each tool, the worst first', async () => {
  const { path } = folderWith({ 'a.ts': SAFE_MAIL_TOOL, 'b.ts': mailTool({ name: 'forward' }) });
  const { exit, stdout } = await trustlint(path, 'containment');
  expect(exit).toBe(0);
  expect(stdout).toMatch(
    /^uncontained\[tool\]: forward\n --> b.ts:8:12\n[^]*address \(recipient\)[^]*\ncontained\[tool\]: invite/,
  );
  expect(stdout).toContain('Verdicts: 1 uncontained, 1 contained.');
  expect((await trustlint(path, 'containment', '-f', 'markdown')).stdout).toContain(
    '### uncontained: `forward`',
  );
  expect((await reportOf(path, 'containment')).authorisers).toHaveLength(2);
});
