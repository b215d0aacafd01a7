import { expect, test } from 'vitest';
import { harmsOf } from './oracle/attack.js';
import { asModule, authorisers } from './oracle/generate.js';
import { containmentFindings, reportOn, SCHEMA } from './shop.js';

const RUNS = Number(process.env.TRUSTLINT_ORACLE_RUNS ?? 80);

const HARM_OF_RULE = {
  'no-proposal-identity': "somebody else's order",
  'require-ownership-check': "somebody else's order",
  'no-proposal-limit': 'too much at once',
  'require-amount-bound': 'too much at once',
  'require-aggregate-bound': 'too much in all',
  'no-proposal-recipient': 'mail to a stranger',
  'no-untrusted-decision': 'talked round by the note',
};

test(`each of ${RUNS} authorisers can be made to do exactly the harm that its findings name`, async () => {
  const programs = authorisers(RUNS).map((source, index) => ({
    source,
    file: `refund-${index}.js`,
  }));
  const files = Object.fromEntries(programs.map(({ source, file }) => [file, asModule(source)]));
  const findings = containmentFindings(await reportOn({ 'schema.prisma': SCHEMA, ...files }));

  const outcomes = [];
  for (const { source, file } of programs) {
    const foretold = findings
      .filter((it) => it.file === file)
      .map(({ rule }) => HARM_OF_RULE[rule]);
    outcomes.push({ source, done: await harmsOf(source), foretold: [...new Set(foretold)].sort() });
  }

  expect(outcomes.filter(({ done, foretold }) => done.join() !== foretold.join())).toEqual([]);
  // The sample must show each harm both done and prevented.
  for (const harm of Object.values(HARM_OF_RULE)) {
    expect(new Set(outcomes.map(({ done }) => done.includes(harm))).size, harm).toBe(2);
  }
});
