import { describe, expect, test } from 'vitest';
import { lower } from '../../analyzers/lower/lower.js';

const string = { kind: 'string' };
const named = (path, ...args) => ({ kind: 'named', path: path.split('.'), args });

test.each([
  ['a.B<string>', named('a.B', string)],
  ['import("a").B', { kind: 'imported', specifier: 'a', path: ['B'], args: [] }],
  ['typeof a.b', { kind: 'typeof', path: ['a', 'b'] }],
  ['readonly string[]', { kind: 'array', element: string }],
  ['[a: string]', { kind: 'tuple', items: [string] }],
  ['-1 | null', { kind: 'union', types: [{ kind: 'literal', value: -1 }, { kind: 'nullish' }] }],
  ['B[number]', { kind: 'indexed', object: named('B'), key: 0 }],
  ['<T extends B>() => T', { kind: 'function', returns: named('B') }],
  ['{ [K in B]: string }', { kind: 'object', members: [], index: string }],
  ['{ b(): string }', { members: [{ name: 'b', type: { kind: 'function', returns: string } }] }],
])('%s', (text, expected) => {
  expect(lower('a.ts', `type A = ${text}`).types[0].type).toMatchObject(expected);
});

test('an interface is merged with its other declarations and what it extends', () => {
  const { types } = lower('a.ts', 'interface A<T> extends B { c: T } interface A<T> { d: 1 }');
  const parts = [{ members: [{ type: named('T') }] }, named('B'), { members: [{ name: 'd' }] }];
  expect(types).toMatchObject([{ name: 'A', parameters: ['T'], type: { types: parts } }]);
});

test('only a top-level class has a slot', () => {
  expect(lower('a.ts', 'class A {} { class B {} }').types.map(({ type }) => type)).toEqual([
    { kind: 'class', class: 0, slot: 0 },
    { kind: 'class', class: 1 },
  ]);
});

test('a type parameter stands for its constraint, and `this` is not a parameter', () => {
  const [, method] = lower('a.ts', '<T extends B, U extends U>(this: C, a: T): U => {}').functions;
  expect(method).toMatchObject({ params: [{ type: named('B') }], returns: { kind: 'unknown' } });
});

describe('JSDoc types', () => {
  const text = `
    /** @import { Pool } from 'pg' */
    /**
     * @typedef {Object} Note
     * @property {string} body
     */
    /**
     * @param {Pool} db
     * @param {Note} note
     * @returns {string}
     */
    export const read = (db, { body }) => /** @type {any} */ (body);
    /** @type {Note[]} */
    let notes;`;

  test('are read in JavaScript', () => {
    const { functions, types, imports, exports } = lower('a.js', text);
    expect(functions[1]).toMatchObject({
      params: [{ type: named('Pool') }, { type: named('Note') }],
      returns: string,
      body: [{ value: { kind: 'cast', type: { kind: 'any' } } }],
    });
    expect(functions[0].body[1].type).toEqual({ kind: 'array', element: named('Note') });
    expect(types).toMatchObject([{ name: 'Note', type: { members: [{ name: 'body' }] } }]);
    expect(imports).toEqual([{ local: 'Pool', specifier: 'pg', name: 'Pool' }]);
    expect(exports.map(({ exported }) => exported)).toEqual(['read', 'Note']);
  });

  test('are ignored in TypeScript', () => {
    const { functions, types } = lower('a.ts', text);
    expect([functions[1].returns, types]).toEqual([undefined, []]);
  });
});
