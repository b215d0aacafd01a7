import { expect, test } from 'vitest';
import { allRules } from '../../rules/all-rules.js';
import { readmeWith } from '../../scripts/write-rule-table.js';
import { trustlint } from '../support/cli.js';
import { pagesIn, read, ROOT, tokensOf } from './pages.js';

const blocksIn = (language) =>
  tokensOf('README.md', 'code')
    .filter(({ lang }) => lang === language)
    .map(({ text }) => text);

test('the table of rules is current', async () => {
  expect(read('README.md')).toBe(await readmeWith(allRules));
});

test('it links to every page of the manual', () => {
  const linked = tokensOf('README.md', 'link').map(({ href }) => href);
  expect(pagesIn('docs').filter((page) => !linked.includes(page))).toEqual([]);
});

test('the first command prints the excerpt', async () => {
  const [, args] = blocksIn('sh')[0].split('dist/cli/bin.js ');
  const { exit, stdout } = await trustlint(ROOT, ...args.split(' '));
  expect(exit).toBe(1);
  expect(stdout).toContain(blocksIn('text')[0]);
});

test('CI runs the second command', () => {
  expect(read('.ci/run')).toContain(`\n${blocksIn('sh')[1].replace(' && ', '\n')}\n`);
});
