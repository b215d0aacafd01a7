import { describe, expect, test } from 'vitest';
import { lower } from '../../analyzers/lower/lower.js';
import { bodies } from './print.js';

test.each([
  ['a + b + (c + d)', 'sum(@a, @b, sum(@c, @d))'],
  ['a?.b.c; (a?.b).c', '@a?.b?.c; @a?.b.c'],
  ['a["b"][0][c][Symbol.iterator]', '@a.b.0.[@c].@iterator'],
  ['let a; a += 1; a ??= 2; a--', 'let a; a = sum(a, 1); a = (a ?? 2); a = (a - 1)'],
  ['a.b[c] *= 2', '@a.b.[@c] = (@a.b.[@c] * 2)'],
  ['a().b += 1', '(tmp = @a(), tmp.b = sum(tmp.b, 1))'],
  [
    'let a, b; ({ a = 1, c: [, b], ...d.e } = f)',
    'let a; let b; {a: a = 1, c: [, b], ...@d.e} = @f',
  ],
  ['const { a: [b = 1, ...c], [d]: e } = f', 'let {a: [b = 1, ...c], [@d]: e} = @f'],
  ['({ a, b() {}, get c() {}, [d]: 1, ...e })', '{a: @a, b: f1[], get c: f2[], [@d]: 1, ...@e}'],
  ['`a${b}c`; `d`; t`a${b}c`', 'template(a|c; @b); "d"; @t(["a", "c"], @b)'],
  ['[1e999, 0x10, 10n, /a\\/b/g, import.meta]', '[unknown, 16, 10, /a\\/b/g, unknown]'],
  ['(a! satisfies B) as const; <any>a', '@a; @a as any'],
  ['new A; delete a.b; typeof a ? b : -c', 'new @A(); delete @a.b; if(typeof @a, @b, - @c)'],
  ['await using a = b; var c', 'let a = @b'],
  [
    'a: b: for (let i = 0; i; i++) continue a',
    'let i = 0; a: b: loop i i = sum(i, 1) {continue a}',
  ],
  ['a: { break a } do {} while (b)', 'a: {break a}; do @b {}'],
  ['for (a.b in c); for await (const d of e);', 'keys @a.b @c {}; awaited d @e {}'],
  ['switch (a) { case 1: let b; default: b }', 'switch @a 1: {let b} default: {b}'],
  ['try { throw a } catch {} finally { b }', 'try {throw @a} {} {@b}'],
  ['enum A { a, b = 5, c, d = "d", e = d }', 'let A = {a: 0, b: 5, c: 6, d: "d", e: "d"}'],
  [
    'namespace A.B { export const c = 1; let d }',
    'let c = 1; let d; let B = {c: c}; let A = {B: B}',
  ],
  ['function A() {} namespace A { export let b }', 'let A = f1[]; let b; A.b = b'],
  ['import a = b.c', 'let a = @b.c'],
])('%s', (text, expected) => {
  expect(bodies(text)[0]).toBe(expected);
});

test.each(['a.tsx', 'a.jsx', 'a.js', 'a.mjs'])('JSX in %s', (file) => {
  expect(bodies('<><A.B c d="e" {...f}>text {g}<p /></A.B></>', file)[0]).toBe(
    '<>(; <[@A.B]>(c: true, d: "e", ...@f; @g, <p>(; )))',
  );
});

test.each([
  ['a()', ['a()']],
  ['void (await a(b()))', ['a(b())']],
  ['a().catch(b)', ['a()', 'a().catch(b)']],
  ['a().then(b)', ['a().then(b)']],
  ['c = a()', []],
])('the discarded calls of %s', (text, expected) => {
  const discarded = [];
  JSON.parse(JSON.stringify(lower('a.ts', text)), (_, node) => {
    if (node?.isDiscarded) discarded.push(text.slice(node.start, node.end));
    return node;
  });
  expect(discarded).toEqual(expected);
});

test.each([
  ['const a = () => {}', 'a'],
  ['const a = function b() {}', 'b'],
  ['({ a: () => {} })', 'a'],
  ['exports.a = () => {}', 'a'],
  ['export default () => {}', 'default'],
  ['const a = traced(() => {})', 'a'],
  ['() => { const a = rows.filter(() => {}) }', ''],
])('the name of the last function in %s', (text, name) => {
  expect(lower('a.ts', text).functions.at(-1).name).toBe(name);
});

test('spans leave out trivia and count UTF-16 units', () => {
  const text = '#!/usr/bin/env node\r\n/* 😀 */\u00a0a;\n  // b\n  c;';
  const { functions, lineStarts } = lower('a.js', text);
  expect(functions[0].body.map(({ start, end }) => text.slice(start, end))).toEqual(['a;', 'c;']);
  expect(lineStarts).toEqual([0, 21, 33, 40]);
});

test.each([
  ['a\n\nb\n', [0, 2, 3, 5]],
  ['a\u2028b\nc', [0, 4]],
])('the line starts of %j', (text, expected) => {
  expect(lower('a.ts', text).lineStarts).toEqual(expected);
});

describe('classes', () => {
  test('parameter properties and fields are assigned after super', () => {
    const text = 'class A extends B { c = d; constructor(private d) { e(); super(); f() } }';
    expect(bodies(text)[1]).toBe('@e(); super<this>(); this.d = d; this.c = @d; @f()');
  });

  test('an implicit constructor forwards its arguments', () => {
    expect(bodies('class A extends B {}')).toEqual([
      'let A = class @B {f1[]}',
      'super<this>(...args)',
    ]);
  });

  test('static initialisers see the class as this', () => {
    expect(bodies('class A { static b = new A(); static { this.c() } }')[2]).toBe(
      'this.b = new this(); this.c()',
    );
  });

  test('a class expression can use its own name', () => {
    expect(bodies('(class A { b() { A } })')[0]).toBe('*A = class {f1[]; f2[A]}');
  });

  test('members', () => {
    const { classes, functions } = lower(
      'a.ts',
      `abstract class A {
        constructor(readonly a: string, b) {}
        #c = 1;
        d = () => this.#c;
        e(): void;
        e(x?) {}
        abstract f(): void;
        static get g() { return 1 }
        private set h(x) {}
        *[Symbol.iterator]() {}
      }`,
    );
    expect(classes[0].members.map((member) => [member.name, member.kind, member.function])).toEqual(
      [
        ['a', 'field', undefined],
        ['#c', 'field', undefined],
        ['d', 'method', 2],
        ['e', 'method', 3],
        ['f', 'method', undefined],
        ['g', 'getter', 4],
        ['h', 'setter', 5],
        ['@iterator', 'method', 6],
      ],
    );
    const named = (flag) => classes[0].members.filter((m) => m[flag]).map((m) => m.name);
    expect([named('isPrivate'), named('isStatic')]).toEqual([['#c', 'h'], ['g']]);
    expect(functions[2]).toMatchObject({ owner: 0, thisSlot: 0, captures: [] });
  });

  test('decorators belong to the top level', () => {
    const { classes, functions } = lower('a.ts', 'let d; () => { @d class A { @d b(@d c) {} } }');
    const decorated = { decorators: [{ kind: 'local', slot: 0 }] };
    expect([classes[0], classes[0].members[0], functions[3].params[0]]).toMatchObject([
      decorated,
      decorated,
      decorated,
    ]);
  });
});
