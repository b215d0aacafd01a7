import { expect, test } from 'vitest';
import { analyseAndRun } from './probes.js';
import { programFrom, TEXT } from './programs.js';

const seeds = Array.from({ length: 40 }, (_, index) => index);

async function findingsOf(programs) {
  return (await analyseAndRun(programs)).map(({ reported }) => reported.toSorted());
}

function rewritingMain(rewrite) {
  return (seed) => {
    const files = programFrom(seed, TEXT);
    return { ...files, 'main.mjs': rewrite(files['main.mjs']) };
  };
}

test.for([
  ['locals are renamed', rewritingMain((code) => code.replace(/\bv(\d+)\b/g, 'safeHtml$1'))],
  [
    'the body is extracted',
    rewritingMain((code) =>
      code.replace(
        'export async function main()',
        'export const main = () => body();\nasync function body()',
      ),
    ),
  ],
  ['helpers move to other files', (seed) => programFrom(seed, TEXT, seed + 1)],
])('the findings stay when %s', async ([, respelt]) => {
  const expected = await findingsOf(seeds.map((seed) => programFrom(seed, TEXT)));
  expect(expected.flat().length).toBeGreaterThan(seeds.length);
  expect(await findingsOf(seeds.map(respelt))).toEqual(expected);
});
