import { readFileSync } from 'node:fs';
import { ts } from 'ts-morph';
import { expect, test } from 'vitest';
import { analyseAndRun } from './probes.js';
import { programFrom, TEXT, wrappers } from './programs.js';

const RUNS = Number(process.env.TRUSTLINT_ORACLE_RUNS ?? 100);
const BATCH = 100;
const MAX_FALSE_SHARE = 0.03;

const shippedClass = ts.transpile(
  readFileSync(new URL('../../runtime/untrusted.ts', import.meta.url), 'utf8'),
  { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ESNext },
);

test.for([
  ['a marker string reaches a sink', TEXT, 'no-untrusted-markup'],
  ['a wrapper throws', wrappers(shippedClass), 'no-untrusted-string'],
])('there is a finding where %s', async ([name, subject, rule]) => {
  const tally = { sinks: 0, flows: 0, missed: [], false: [] };
  for (let first = 0; first < RUNS; first += BATCH) {
    const seeds = Array.from({ length: Math.min(BATCH, RUNS - first) }, (_, it) => first + it);
    const results = await analyseAndRun(
      seeds.map((seed) => programFrom(seed, subject)),
      rule,
    );
    results.forEach(({ error, reached, marked, reported }, index) => {
      const describe = (id) => `sink ${id} of seed ${seeds[index]}`;
      expect(error, `seed ${seeds[index]}`).toBeUndefined();
      tally.sinks += reached.length;
      tally.flows += marked.length;
      tally.missed.push(...marked.filter((id) => !reported.includes(id)).map(describe));
      tally.false.push(...reported.filter((id) => !marked.includes(id)).map(describe));
    });
  }
  const { sinks, flows, missed } = tally;
  if (process.env.TRUSTLINT_ORACLE_RUNS) {
    console.log(
      `${name}: ${flows} of ${sinks} sinks, ${missed.length} missed, ${tally.false.length} false`,
    );
  }
  expect(flows).toBeGreaterThan(sinks / 4);
  expect(missed.join(', ')).toBe('');
  expect(tally.false.length / flows, tally.false.join(', ')).toBeLessThan(MAX_FALSE_SHARE);
});
