import { expect, test } from 'vitest';
import { lower } from '../../analyzers/lower/lower.js';
import { bodies } from './print.js';

test('imports and dependencies', () => {
  const { imports, dependencies, reexports } = lower(
    'a.ts',
    `import a, { type B, c as d } from 'a';
     import * as e from 'e';
     import f = require('f');
     import 'g';
     export * from 'h';
     const i: import('j').J = require('i');`,
  );
  expect(imports.map(Object.values)).toEqual([
    ['a', 'a', 'default'],
    ['B', 'a', 'B'],
    ['d', 'a', 'c'],
    ['e', 'e', '*'],
    ['f', 'f', '*'],
  ]);
  expect(dependencies.toSorted()).toEqual(['a', 'e', 'f', 'g', 'h', 'i', 'j']);
  expect(reexports).toEqual(['h']);
});

test.each([
  ['export const { a } = b', ['local', 'a', 'a', 0]],
  ['export function a(); export function a() {}', ['local', 'a', 'a', 0]],
  ['export type A = 1; export const A = 1', ['local', 'A', 'A', 0]],
  ['export interface A {}', ['local', 'A', 'A']],
  ['export { a as b }; let a', ['local', 'b', 'a', 0]],
  ['export default class {}', ['local', 'default', 'default', 0]],
  ['export default a()', ['local', 'default', 'default', 0]],
  ['export default a; function a() {}', ['local', 'default', 'a', 0]],
  ['export default A; interface A {}', ['local', 'default', 'A']],
  ['import { a as b } from "c"; export default b', ['forward', 'default', 'c', 'a']],
  ['export { a as b } from "c"', ['forward', 'b', 'c', 'a']],
  ['export * as a from "b"', ['forward', 'a', 'b', '*']],
])('%s', (text, expected) => {
  expect(lower('a.ts', text).exports.map(Object.values)).toEqual([expected]);
});

test.each([
  ['module.exports = a', 'module.exports = @a'],
  ['exports.b = a', 'module.exports.b = @a'],
  ['export = a', 'module.exports = @a'],
])('%s is CommonJS', (text, expected) => {
  expect(lower('a.ts', text).commonJsSlot).toBe(0);
  expect(bodies(text)[0]).toBe(`let module = {exports: {}}; ${expected}`);
});

test('assigned properties', () => {
  const text = 'a.b = a.c; a.d++; delete a.e; [a["f"]] = g; a().h += 1';
  expect(lower('a.ts', text).assignedProperties).toEqual(['b', 'd', 'e', 'f', 'h']);
});

test('use server counts only in a prologue', () => {
  const module = lower('a.ts', 'a; "use server"; () => { "use strict"; "use server" }');
  expect([module.useServer, module.functions[1].useServer]).toEqual([false, true]);
  expect(lower('a.ts', '"use server"').useServer).toBe(true);
});

test('DDL strings, but not prose', () => {
  const text =
    'a("DROP TABLE a", sql`\n create view b as ${c}`, "Create table now", "could not create table a")';
  const { ddlStrings } = lower('a.ts', text);
  expect(ddlStrings.map((ddl) => ddl.text)).toEqual(['DROP TABLE a', '\n create view b as ${c}']);
  for (const ddl of ddlStrings) expect(text.slice(ddl.start, ddl.end)).toBe(ddl.text);
});

test('directives are found in comments only', () => {
  const { directives } = lower(
    'a.tsx',
    `/* eslint-disable a */
     f('// eslint-disable no', \`\${b /* eslint-enable b */} // eslint-disable no\`);
     <p>// eslint-disable no {/* trustlint-disable-next-line c */}</p>;
     // trustlint-disable-next-line d`,
  );
  expect(directives.map(({ text }) => text.trim())).toEqual([
    'eslint-disable a',
    'eslint-enable b',
    'trustlint-disable-next-line c',
    'trustlint-disable-next-line d',
  ]);
});
