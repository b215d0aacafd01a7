import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { libraryGroups } from '../../analyzers/libraries/index.js';
import { libraryPage, PAGE } from '../../scripts/write-library-table.js';
import { expectMarked } from '../support/marked.js';

function firstBlock(page, language) {
  const text = readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8');
  const [code] = text.split(`\`\`\`${language}\n`)[1].split('```');
  return code.replace(/\/\/ (?=no-|require-)/g, '// expect: ');
}

test('the example of a model reports the lines that it says', () =>
  expectMarked({
    'trustlint.config.json': firstBlock('library-models', 'json'),
    'desk.ts': firstBlock('library-models', 'ts'),
  }));

test('the example of per-row labels reports the lines that it says', () =>
  expectMarked({
    'schema.sql': firstBlock('labelling', 'sql'),
    'orders.ts': firstBlock('labelling', 'ts'),
  }));

test('the list of libraries is current', async () => {
  expect(readFileSync(PAGE, 'utf8')).toBe(await libraryPage(libraryGroups));
});
