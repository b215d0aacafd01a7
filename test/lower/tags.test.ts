import { expect, test } from 'vitest';
import { lower } from '../../analyzers/lower/lower.js';

/** Everything that has tags, as `name:tag`. A closure's variable and its function both show. */
function tagged(text) {
  const found = [];
  JSON.stringify({ ...lower('a.ts', text), tags: undefined }, (_, node) => {
    if (node?.tags) found.push(`${node.name ?? node.key ?? node.kind}:${node.tags}`);
    return node;
  });
  return found;
}

test.each([
  ['function f(a, /** @untrusted */ b) {}', ['b:untrusted']],
  ['/** @param {string} b - the text @untrusted */ function f(a, b) {}', ['b:untrusted']],
  ['/** @proposal b */ const f = (a, b) => {}', ['b:proposal']],
  ['/** @untrusted b */ function f({ a, b }) {}', ['declare:untrusted']],
  ['/** @untrusted since a supplier wrote it */ function f(a) {}', ['f:untrusted']],
  ['/**\n * @param a the file\n * @untrusted\n */ function f(a) {}', ['f:untrusted']],
  ['/** @authorizer @privileged */ export function f() {}', ['f:authoriser,privileged']],
  ['/** @privileged */ function f(a); function f() {}', ['f:privileged']],
  ['/** @humanGated */ const f = a(b(() => {}))', ['declare:humanGated', 'f:humanGated']],
  ['/** @authoriser */ exports.f = () => {}', ['f:authoriser']],
  ['/** @untrusted */ const a = b, c = d', ['declare:untrusted', 'declare:untrusted']],
  ['({ /** @untrusted */ a: b, c })', ['a:untrusted']],
  ['/** @proposal */ interface A { /** @untrusted */ b: string }', ['A:proposal', 'b:untrusted']],
  ['(/** @authoriser */ class A { /** @untrusted */ b })', ['A:authoriser', 'b:untrusted']],
  ['// @untrusted\n/* @untrusted */ /** me@untrusted @untrustedly `@untrusted` */ let a', []],
])('%j', (text, expected) => {
  expect(tagged(text)).toEqual(expected);
});

test('a module lists the tags that it uses', () => {
  expect(lower('a.ts', '/** @authorizer */ let a = "@proposal"').tags).toEqual(['authoriser']);
});
