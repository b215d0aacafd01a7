import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { analyze, UsageError } from '../../index.js';
import { brief } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { mailTool, NOTES_PROJECT, RECIPIENT_RULE } from '../support/samples.js';

const analyse = (files, config?) => analyze({ root: folderWith(files).path, config });

const PRIVATE_LIBRARY = {
  name: 'scanner',
  packages: ['@acme/scan'],
  members: { 'scan()': { is: 'source', what: 'a scanned page' } },
};

test('reads a file with comments, and `config` replaces it', async () => {
  const files = {
    'a.ts': mailTool(),
    'trustlint.config.json': `// ours\n{ "rules": { "${RECIPIENT_RULE}": "warning", }, }`,
  };
  expect((await analyse(files)).findings).toMatchObject([{ severity: 'warning' }]);
  expect((await analyse(files, {})).findings).toMatchObject([{ severity: 'error' }]);
});

test('a rule that is off still decides the verdict', async () => {
  const report = await analyse({ 'a.ts': mailTool() }, { rules: { [RECIPIENT_RULE]: 'off' } });
  expect(report.findings).toEqual([]);
  expect(report.authorisers).toMatchObject([{ verdict: 'uncontained' }]);
});

test('ignores files', async () => {
  const files = { 'scripts/a.ts': mailTool(), 'scripts/b.ts': mailTool() };
  const report = await analyse(files, { ignore: ['./scripts/**', '!scripts/b.ts'] });
  expect(brief(report)).toEqual([`scripts/b.ts:9 ${RECIPIENT_RULE}`]);
});

test('takes a model of a private library', async () => {
  const files = {
    ...NOTES_PROJECT,
    'src/notes.ts': "export { scan as readNotes } from '@acme/scan';",
  };
  expect(brief(await analyse(files))).toEqual([]);
  expect(brief(await analyse(files, { libraries: [PRIVATE_LIBRARY] }))).toEqual([
    'src/agent.ts:6 no-untrusted-model-context',
  ]);
});

test.each([
  ['{ "colums": [] }', 'Unknown key "colums". Did you mean "columns"?'],
  ['{ "columns": "orders.notes" }', 'columns: Invalid input: expected array'],
  ['{ "columns": ["notes"] }', 'columns[0]: Expected "table.column"'],
  ['{ "columns": ["orders.note"] }', 'orders.notes'],
  ['{ "sources": ["./src/notes.ts#readNote"] }', 'readNotes'],
  ['{ "ignore": ["scr/**"] }', 'Did you mean "src/**"?'],
  ['{ "rules": { "no-proposal-limits": "off" } }', 'Did you mean "no-proposal-limit"?'],
  ['{ "rules": { "no-proposal-limit": "warn" } }', '"error"|"warning"|"off"'],
  ['{ "libraries": [{ "name": "a" }] }', 'libraries[0].packages'],
  ['{\n  "columns": [\n}', 'trustlint.config.json:3:1: not valid JSON'],
  ['null', 'expected object'],
])('rejects %s', async (text, message) => {
  const error = await analyse({ ...NOTES_PROJECT, 'trustlint.config.json': text }).catch((e) => e);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(message);
});

test('the shipped JSON Schema takes a full config and refuses misspellings', () => {
  const schema = readFileSync(new URL('../../dist/config.schema.json', import.meta.url), 'utf8');
  const isValid = new Ajv().compile(JSON.parse(schema));
  const config = {
    $schema: 'a',
    columns: ['a.b'],
    sources: ['a#b'],
    rules: { [RECIPIENT_RULE]: 'off' },
    libraries: [PRIVATE_LIBRARY],
  };
  expect([{}, config].map((each) => isValid(each))).toEqual([true, true]);
  expect([{ colums: [] }, { rules: { typo: 'off' } }].map((each) => isValid(each))).toEqual([
    false,
    false,
  ]);
});
