import { describe, expect, test } from 'vitest';
import { analyze } from '../../index.js';
import { allRules } from '../../rules/all-rules.js';
import { folderWith } from '../support/folder.js';
import { pagesIn, tokensOf } from './pages.js';

const SECTIONS = ['The attack', 'Wrong', 'Right', 'What counts', 'When to turn it off'];

const pageOf = (name) => `docs/rules/${name}.md`;
const isSection = ({ type, depth }) => type === 'heading' && depth === 2;

/** Analyses the files of one section, with those that stand before "Wrong". */
async function reportOn(name, wanted) {
  const files = {};
  let section = SECTIONS[0];
  for (const token of tokensOf(pageOf(name), 'heading', 'code')) {
    if (isSection(token)) section = token.text;
    if (token.type === 'code' && [SECTIONS[0], wanted].includes(section)) {
      const [, file] = token.lang.split(' ');
      files[file] = token.text;
    }
  }
  const report = await analyze({ root: folderWith(files).path });
  expect(report.coverage.files).toBeGreaterThan(0);
  expect(report.gaps).toEqual([]);
  return report;
}

test('the pages are those of the rules', () => {
  expect(pagesIn('docs/rules').sort()).toEqual(allRules.map(({ name }) => pageOf(name)).sort());
});

describe.each(allRules.map(({ name }) => name))('%s', (name) => {
  test('has the usual sections, and names the file of each example', () => {
    const headings = tokensOf(pageOf(name), 'heading').filter(({ depth }) => depth <= 2);
    expect(headings.map(({ text }) => text)).toEqual([name, ...SECTIONS]);
    for (const { lang } of tokensOf(pageOf(name), 'code')) expect(lang).toMatch(/^\w+ \S+\.\w+$/);
  });

  test('Wrong gives this rule alone', async () => {
    const { findings } = await reportOn(name, 'Wrong');
    expect(new Set(findings.map(({ rule }) => rule))).toEqual(new Set([name]));
  });

  test('Right gives nothing', async () => {
    expect((await reportOn(name, 'Right')).findings).toEqual([]);
  });
});
