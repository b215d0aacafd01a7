import { expect, test } from 'vitest';
import { PADDING } from '../support/padding.js';
import { harmsOf } from './oracle/attack.js';
import { asModule, asSharingModule, authorisers, HELPERS_MODULE } from './oracle/generate.js';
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

/** How many authorisers one project has. */
const BATCH = 250;

async function foretell(sources, moduleOf, otherFiles) {
  const files = Object.fromEntries(sources.map((it, index) => [`${index}.js`, moduleOf(it)]));
  const report = await reportOn({ 'schema.prisma': SCHEMA, ...otherFiles, ...files });
  return Object.keys(files).map((file) => {
    const findings = containmentFindings(report).filter((it) => it.file === file);
    return [...new Set(findings.map(({ rule }) => HARM_OF_RULE[rule]))].sort();
  });
}

test.for([
  ['with helpers of its own', asModule, {}],
  [
    'with shared helpers in a large project',
    asSharingModule,
    { ...PADDING, 'helpers.js': HELPERS_MODULE },
  ],
])(
  `each of ${RUNS} authorisers, %s, can do exactly the harm that its findings name`,
  async ([, moduleOf, otherFiles]) => {
    const all = authorisers(RUNS);
    const outcomes = [];
    for (let first = 0; first < RUNS; first += BATCH) {
      const sources = all.slice(first, first + BATCH);
      const foretold = await foretell(sources, moduleOf, otherFiles);
      for (const [index, source] of sources.entries()) {
        outcomes.push({ source, done: await harmsOf(source), foretold: foretold[index] });
      }
    }

    expect(outcomes.filter(({ done, foretold }) => done.join() !== foretold.join())).toEqual([]);
    // The sample must show each harm both done and prevented.
    for (const harm of Object.values(HARM_OF_RULE)) {
      expect(new Set(outcomes.map(({ done }) => done.includes(harm))).size, harm).toBe(2);
    }
  },
);
