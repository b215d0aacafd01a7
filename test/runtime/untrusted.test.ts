import { format, inspect } from 'node:util';
import { serialize } from 'node:v8';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Untrusted } from '../../runtime/untrusted.js';

const ORIGIN = 'orders.notes';
const SECRET = 'MARKER';

function forAnyWrapper(check) {
  const property = fc.property(fc.string(), fc.string(), (before, after) => {
    const text = before + SECRET + after;
    check(new Untrusted(text, ORIGIN), text);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
}

test.each([
  (value) => `${value}`,
  (value) => value + '',
  (value) => +value,
  (value) => value == 'text',
  (value) => String(value),
  (value) => value.toString(),
  (value) => value.toLocaleString(),
  (value) => value.valueOf(),
  (value) => [value].join(),
  (value) => ''.concat(value),
  (value) => ({})[value],
  (value) => JSON.stringify({ nested: [value] }),
  (value) => new URLSearchParams({ value }),
  (value) => new Error(value),
  (value) => Buffer.from(value),
  (value) => value.forModelContext(),
])('%s throws, naming the origin and not the text', (use) => {
  forAnyWrapper((value) => {
    expect(() => use(value)).toThrow(TypeError);
    expect(() => use(value)).toThrow(ORIGIN);
    expect(() => use(value)).not.toThrow(SECRET);
  });
});

test.each([
  (value) => inspect(value, { showHidden: true, getters: true, customInspect: false, depth: null }),
  (value) => format('%o %O', value, value),
  (value) => inspect(Object.getOwnPropertyDescriptors(value)),
  (value) => JSON.stringify({ ...value }),
  (value) => JSON.stringify(structuredClone(value)),
  (value) => serialize(value).toString('latin1'),
])('%s shows the origin and not the text', (show) => {
  forAnyWrapper((value) => {
    expect(show(value)).toContain(ORIGIN);
    expect(show(value)).not.toContain(SECRET);
  });
});

test('a copy with the same prototype cannot be unwrapped', () => {
  const copy = Object.assign(Object.create(Untrusted.prototype), new Untrusted(SECRET, ORIGIN));
  expect(() => copy.forStorage()).toThrow(TypeError);
});

test('the raw text comes out unchanged, with its label where it is kept', () => {
  forAnyWrapper((value, text) => {
    expect(value.forModelContextWithoutTools()).toBe(text);
    expect(value.forStorage()).toEqual({ text, trust: 'untrusted', origin: ORIGIN });
    expect(value.forIndex()).toEqual({ text, trust: 'untrusted', origin: ORIGIN });
  });
});

test.each([
  [null, ORIGIN],
  [new Untrusted(SECRET, ORIGIN), ORIGIN],
  [SECRET, undefined],
])('the constructor refuses %o from %o', (value, origin) => {
  expect(() => new Untrusted(value, origin)).toThrow('takes two strings');
});
