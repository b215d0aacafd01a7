import { describe, expect, test } from 'vitest';
import { lower } from '../../analyzers/lower/lower.js';
import { bodies } from './print.js';

describe('names', () => {
  test.each([
    ['let a = 1; function f() { return a }', ['let f = f1[]; let a = 1', 'return $a']],
    ['function f() { a; { var a = 1 } }', ['let f = f1[]', 'let a; a; let a = 1']],
    ['{ let a } a', ['let a; @a']],
    ['try {} catch ({ a }) { a } a', ['try {} {a: a} {a}; @a']],
    ['for (const a of a) a; a', ['values a @a {a}; @a']],
    ['declare const a: string; a', ['@a']],
    ['import a from "a"; a; a = 1; b = 2', ['import(a); discard = 1; discard = 2']],
    ['require("a"); import(name); undefined', ['require<a>; load<[@name]>; undefined']],
    ['(require, exports) => require(exports)', ['f1[]', 'return require(exports)']],
    ['(module) => module.exports', ['f1[]', 'return module.exports']],
  ])('%s', (text, expected) => {
    expect(bodies(text)).toEqual(expected);
  });

  test('a parameter can shadow undefined', () => {
    const [{ value }] = lower('a.js', '(undefined) => undefined').functions[1].body;
    expect(value.kind).toBe('local');
  });

  test('a block gives a name a slot of its own', () => {
    const { body } = lower('a.ts', 'let a; { let a; a } a').functions[0];
    expect(body.map((node) => (node.target ?? node.value).slot)).toEqual([0, 1, 1, 0]);
  });

  test("a parameter's default does not see the body's variables", () => {
    const { params } = lower('a.ts', '(a = b) => { const b = 1 }').functions[1];
    expect(params[0].target.fallback.kind).toBe('ambient');
  });
});

describe('captures and boxes', () => {
  test.each([
    ['(a) => () => () => a', ['return f2[a]', 'return f3[a]', 'return a']],
    ['() => { let a = 1; a = 2; return a }', ['let a = 1; a = 2; return a']],
    ['(a) => { a = 2; return () => a }', ['*a = 2; return f2[a]', 'return *a']],
    ['() => { const a = use(() => a) }', ['let *a = @use(f2[a])', 'return *a']],
    ['() => { use(() => a); const a = 1 }', ['@use(f2[a]); let *a = 1', 'return *a']],
    [
      '() => { if (b) { var a = 1 } use(() => a) }',
      ['let *a; if @b {let *a = 1} {}; @use(f2[a])', 'return *a'],
    ],
    ['() => { function g() { a } const a = 1; g() }', ['let a = 1; f2[a]()', 'a']],
    ['() => { g(); const a = 1; function g() { a } }', ['f2[a](); let *a = 1', '*a']],
    ['() => { const g = () => a; const a = 1; g() }', ['let a = 1; f2[a]()', 'return a']],
    [
      '(a, b) => { function g() { a; h() } function h() { b; g() } return () => g }',
      ['return f4[a,b]', 'a; f3[a,b]()', 'b; f2[a,b]()', 'return f2[a,b]'],
    ],
    ['(a) => function g() { g(a) }', ['return f2[a]', 'f2[a](a)']],
    ['() => function g() { g.n = 1 }', ['return *g = f2[g]', '*g.n = 1']],
    ['() => { function g() {} g.n = 1; g() }', ['let g = f2[]; g.n = 1; g()', '']],
    ['() => { function g() {} g = h; g() }', ['let g = f2[]; g = @h; g()', '']],
    ['() => { class A { m() { A } } }', ['let *A = class {f2[]; f3[A]}', '', '*A']],
  ])('%s', (text, expected) => {
    expect(bodies(text).slice(1)).toEqual(expected);
  });

  test('a block-scoped variable of the top level is captured', () => {
    expect(bodies('{ const a = 1; () => a }')).toEqual(['let a = 1; f1[a]', 'return a']);
  });

  test('only the owner lists a box', () => {
    const [, outer, inner] = lower('a.ts', '(a) => () => a++').functions;
    expect([outer.boxes, inner.boxes]).toEqual([[0], []]);
    expect(outer.params[0].target).toEqual({ kind: 'boxed', slot: 0 });
  });

  test('an arrow captures this and arguments', () => {
    const [, outer, arrow] = lower('a.js', 'function f() { () => [this, arguments] }').functions;
    expect(outer).toMatchObject({ thisSlot: 0, argumentsSlot: 1, captures: [] });
    expect(arrow).toMatchObject({ thisSlot: 0, captures: [0, 1] });
    expect(arrow.argumentsSlot).toBeUndefined();
  });

  test("a function that carries an arrow's this keeps its own", () => {
    const text = 'function f() { const g = () => this; return function () { g(this) } }';
    const { thisSlot, captures } = lower('a.js', text).functions[3];
    expect(captures).toHaveLength(1);
    expect(thisSlot).toBeDefined();
    expect(captures).not.toContain(thisSlot);
  });
});
