import { testForms } from './forms.js';

testForms({
  'named, default and namespace imports': {
    'lib.mjs': `export const same = (a) => a; export default () => 'a';`,
    top: `import none, { same as kept } from './lib.mjs'; import * as lib from './lib.mjs';`,
    body: `flows(kept(text)); flows(lib.same(text)); clean(none(text)); clean(lib.default(text));`,
  },
  're-exports': {
    'lib.mjs': `export const same = (a) => a, none = () => 'a';`,
    'all.mjs': `export * from './lib.mjs'; export { none as other } from './lib.mjs'; export * as lib from './lib.mjs';`,
    top: `import { same, other, lib } from './all.mjs';`,
    body: `flows(same(text)); flows(lib.same(text)); clean(other(text));`,
  },
  'exported values': {
    'lib.mjs': `import { source } from './source.mjs'; export const { a, b } = { a: source(), b: 'b' };`,
    top: `import { a, b } from './lib.mjs';`,
    body: `flows(a); clean(b);`,
  },
  'live bindings': {
    'lib.mjs': `export let a = 'a', b = 'b'; export function keep(value) { a = value; b = 'c'; }`,
    top: `import { a, b, keep } from './lib.mjs';`,
    body: `keep(text); flows(a); clean(b);`,
  },
  'shared objects': {
    'lib.mjs': `export const state = { a: 'a', b: 'b' }, list = [], map = new Map(); export const read = (key) => state[key];`,
    top: `import { state, list, map, read } from './lib.mjs';`,
    body: `
      state.a = text; list.push(text); map.set('a', text);
      flows(read('a')); clean(read('b')); flows(list[0]); flows(map.get('a')); clean(map.get('b'));`,
  },
  'a shared emitter': {
    'bus.mjs': `import { EventEmitter } from 'node:events'; export const bus = new EventEmitter();`,
    'listen.mjs': `import { bus } from './bus.mjs'; bus.on('raw', (a) => flows(a)); bus.on('safe', (a) => clean(a));`,
    top: `import { bus } from './bus.mjs'; import './listen.mjs';`,
    body: `bus.emit('raw', text); bus.emit('safe', 'a');`,
  },
  'import cycles': {
    'one.mjs': `import { back } from './two.mjs'; export const there = (a, b) => back(a, b); export const first = (a) => a;`,
    'two.mjs': `import { first } from './one.mjs'; export const back = (a, b) => first(b);`,
    top: `import { there } from './one.mjs';`,
    body: `flows(there('a', text)); clean(there(text, 'b'));`,
  },
  'dynamic import': {
    'lib.mjs': `export const same = (a) => a; export default () => 'a';`,
    body: `
      const { same, default: none } = await import('./lib.mjs');
      flows(same(text)); clean(none(text)); flows(await import('./lib.mjs').then((lib) => lib.same(text)));`,
  },
  CommonJS: {
    'parts.cjs': `exports.same = (a) => a; module.exports.none = () => 'a';`,
    'whole.cjs': `module.exports = function (a, b) { return b; };`,
    'all.cjs': `module.exports = { ...require('./parts.cjs'), second: require('./whole.cjs') };`,
    top: `import all from './all.cjs'; import { same } from './parts.cjs';`,
    body: `flows(all.same(text)); flows(same(text)); clean(all.none(text)); flows(all.second(1, text)); clean(all.second(text, 1));`,
  },
  'CommonJS from a compiler': {
    'lib.cjs': `
      Object.defineProperty(exports, '__esModule', { value: true });
      exports.none = exports.same = void 0;
      exports.same = (a) => a;
      exports.none = () => 'a';
      exports.both = (a) => (0, exports.same)(a);`,
    top: `import lib from './lib.cjs';`,
    body: `flows(lib.both(text)); clean(lib.none(text));`,
  },
});
