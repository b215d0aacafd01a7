import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { lower } from '../../analyzers/lower/lower.js';
import { LoweringError } from '../../analyzers/lower/lowering-error.js';

const cwd = fileURLToPath(new URL('../../analyzers/lower', import.meta.url));
const sources = glob
  .sync('*.ts', { cwd, absolute: true })
  .toSorted()
  .map((file) => readFileSync(file, 'utf8'));

const SAMPLES = [
  'export default class A<T> extends B { #a = 1; static { A.b = this } constructor(private c) { super() } get d() { return super.d } }',
  'function* f(a, { b = a, ...c }, [d]) { var e = yield* g; l: for (const h of e) { try { continue l } catch (i) { e = () => f(i, h, arguments) } } }',
  'namespace A.B { export enum C { d = -0, e } export function f() { return C } } export = A',
  '/** @param {{a: string}} b @untrusted */ const c = async (b) => <D e={b} {...f}>{g?.[h]`i${j}`}</D>',
  '() => { switch (a) { case 1: function b() { c ||= b } default: let c; [c, a().d] = c++ } }',
];
const FRAGMENTS = [
  ...'{}()[]<>,;.=*@#`"/?:',
  ...[
    '=>',
    '...',
    ' this ',
    ' super ',
    ' var ',
    ' export ',
    ' declare ',
    ' static ',
    '/** @type {',
  ],
];

/** Checks that the result is plain JSON, and that every slot and function it names exists. */
function expectWellFormed(module) {
  expect(JSON.parse(JSON.stringify(module))).toStrictEqual(module);
  const faults = [];
  for (const { params, body, slots, captures, boxes } of module.functions) {
    const code = [params.map(({ target }) => target), body];
    JSON.stringify(code, (_, node) => {
      if (!isSound(node)) faults.push(node);
      return node;
    });
    function isSound(node) {
      switch (node?.kind) {
        case 'local':
          return node.slot in slots && !boxes.includes(node.slot);
        case 'boxed':
          return boxes.includes(node.slot) || captures.includes(node.slot);
        case 'global':
          return node.slot in module.functions[0].slots;
        case 'closure': {
          const target = module.functions[node.function];
          const given = node.captures.map((slot) => slots[slot]);
          return given.join() === target.captures.map((slot) => target.slots[slot]).join();
        }
        default:
          return true;
      }
    }
  }
  expect(faults).toEqual([]);
}

function attempt(file, text) {
  try {
    return lower(file, text);
  } catch (error) {
    if (error instanceof LoweringError) return error;
    throw error;
  }
}

test('real source lowers to well-formed JSON', () => {
  for (const text of [...sources, ...SAMPLES]) expectWellFormed(lower('a.tsx', text));
});

test('damaged source either lowers well or throws LoweringError', () => {
  const edit = fc.record({
    position: fc.nat(),
    removed: fc.oneof(fc.nat(12), fc.constant(0), fc.nat()),
    inserted: fc.oneof(fc.constant(''), fc.constantFrom(...FRAGMENTS)),
  });
  const outcomes = new Set();
  const property = fc.property(
    fc.constantFrom('a.ts', 'a.tsx', 'a.js'),
    fc.oneof(
      { arbitrary: fc.constantFrom(...SAMPLES), weight: 20 },
      { arbitrary: fc.constantFrom(...sources), weight: 1 },
    ),
    fc.array(edit, { minLength: 1, maxLength: 2 }),
    (file, original, edits) => {
      const text = edits.reduce((current, { position, removed, inserted }) => {
        const start = position % (current.length + 1);
        return current.slice(0, start) + inserted + current.slice(start + removed);
      }, original);
      const result = attempt(file, text);
      outcomes.add(result instanceof LoweringError);
      if (!(result instanceof LoweringError)) expectWellFormed(result);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(outcomes.size).toBe(2);
}, 60_000);

test('a syntax error has its position', () => {
  expect(attempt('a.ts', 'let a = );')).toMatchObject({
    message: 'Expression expected.',
    start: 8,
  });
});

test('sloppy-mode octals are not errors', () => {
  expect(lower('a.js', '0755; "\\033"').functions[0].body).toMatchObject([
    { value: { value: 0o755 } },
    { value: { value: '\x1b' } },
  ]);
});

test.each([
  ['brackets', '['.repeat(50_000) + ']'.repeat(50_000)],
  ['calls', `a${'.b()'.repeat(20_000)}`],
  ['array types', `type A = B${'[]'.repeat(20_000)}`],
])('deeply nested %s are refused', (_, text) => {
  expect(attempt('a.ts', text)).toMatchObject({ message: 'The code is nested too deeply.' });
});

test('a long sum is flat', () => {
  const text = `/* eslint-disable */ a${' + a'.repeat(20_000)}`;
  expect(lower('a.ts', text).functions[0].body[0].value.operands).toHaveLength(20_001);
});
