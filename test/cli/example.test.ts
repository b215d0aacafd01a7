import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { reportOf, trustlint } from '../support/cli.js';

const example = (path) =>
  fileURLToPath(new URL(`../../examples/refund-agent/${path}`, import.meta.url));
const README = readFileSync(example('README.md'), 'utf8');

test('the vulnerable form trips exactly the rules that its README lists, in those files', async () => {
  const listed = [...README.matchAll(/^\| (`.*?) +\|.*\| `([a-z-]+)` +\|$/gm)].flatMap(
    ([, files, rule]) => files.split(', ').map((file) => `src/${file.slice(1, -1)} ${rule}`),
  );
  const { findings, gaps } = await reportOf(example('vulnerable'));
  expect(findings.map(({ file, rule }) => `${file} ${rule}`).sort()).toEqual(listed.sort());
  expect(gaps).toEqual([]);
});

test('the contained form is clean, and its authoriser is contained', async () => {
  const report = await reportOf(example('contained'));
  expect(report).toMatchObject({ findings: [], gaps: [], suppressions: [] });
  expect(report.authorisers).toContainEqual(
    expect.objectContaining({ name: 'authoriseRefund', verdict: 'contained' }),
  );
  expect((await trustlint(example('contained'))).exit).toBe(0);
});
