// The pieces of generated programs. `A` and `B` stand for variables.

const FIELDS = { read: ['A.a', 'A.b'], write: ['A.a = B', `put(A, 'b', B)`] };
const METHODS = { read: ['A.first()', 'A.second()'], write: ['A.setFirst(B)', 'A.setSecond(B)'] };

/** Each holds two parts, and says how to read and overwrite them. */
export const CONTAINERS = {
  literal: { make: '{ a: A, b: B }', ...FIELDS },
  factory: { make: 'pair(A, B)', ...FIELDS },
  awaited: { make: 'await pairLater(A, B)', ...FIELDS },
  spread: {
    make: `{ a: B, ...{ ['a']: A }, b: B }`,
    read: ['(({ a }) => a)(A)', `Reflect.get(A, 'b')`],
    write: ['Object.assign(A, { a: B })', `Reflect.set(A, 'b', B)`],
  },
  entries: {
    make: `Object.fromEntries([['a', A], ['b', B]])`,
    read: ['Object.values(A)[0]', `A['b']`],
  },
  inherited: { make: 'Object.create({ a: A, b: B })', ...FIELDS },
  array: { make: '[A, B]', read: ['A[0]', 'A.at(-1)'], write: ['A[0] = B', 'A.splice(1, 1, B)'] },
  rest: {
    make: 'listOf(A, B)',
    read: ['(([a]) => a)(A)', 'A.slice(1)[0]'],
    write: ['A[0] = B', 'A[1] = B'],
  },
  map: {
    make: `new Map([['a', A]]).set('b', B)`,
    read: [`A.get('a')`, `A.get('b')`],
    write: [`A.set('a', B)`, `A.set('b', B)`],
  },
  instance: { make: 'new Pair(A, B)', ...METHODS },
  accessors: { make: 'new Guarded(A, B)', ...FIELDS },
  prototype: { make: 'new Legacy(A, B)', read: ['A.first()', 'A.b'], write: FIELDS.write },
  closures: { make: 'cells(A, B)', ...METHODS },
  promises: {
    make: '[Promise.resolve(A), (async () => B)()]',
    read: ['(await A[0])', '(await A[1])'],
  },
};

/** Each gives one of two values of the same shape, as an expression or by assigning `OUT`. */
export const CARRIERS = [
  'second(B, A)',
  'second.call(null, B, A)',
  'second.apply(null, [B, A])',
  'second.bind(null, B)(A)',
  'second(...[B, A])',
  'fromArguments(B, A)',
  'curried(A)(B)',
  'tag`${B}${A}`',
  'countDown(3, A, B)',
  'choose(true, A, B)',
  `choose(false, B, A)`,
  '(B, A)',
  '(null ?? A ?? B)',
  '((a = B) => a)(A)',
  '((a = A) => a)()',
  '[B, A].map((it) => it)[1]',
  '[B, A].reduce((_, it) => it)',
  '[B, A].reverse()[0]',
  '[B].concat([A]).pop()',
  '[{ isIt: false, it: B }, { isIt: true, it: A }].find(({ isIt }) => isIt).it',
  '[...new Set([A])][0]',
  '[...both(B, A)][1]',
  'await Promise.resolve(B).then(() => A)',
  'await Promise.reject(A).catch((it) => it)',
  '(await Promise.all([B, A]))[1]',
  'await new Promise((resolve) => setImmediate(resolve, A))',
  'await retry(async () => A)',
  'OUT = B; OUT = A;',
  '[, OUT] = [B, A];',
  '({ a: OUT = B } = { a: A });',
  'OUT = A; if (false) OUT = B;',
  `switch ('b') { case 'a': OUT = B; break; default: OUT = A; }`,
  'for (const it of [B, A]) OUT = it;',
  'for (let i = 0; i < 2; i++) OUT = A;',
  'for await (const it of stream(A)) OUT = it;',
  'done: { OUT = A; break done; OUT = B; }',
  'try { throw A; } catch (it) { OUT = it; }',
  'try { fail(A); } catch ({ payload }) { OUT = payload; }',
  'try { OUT = B; } finally { OUT = A; }',
  'withCallback(B, A, (_, it) => { OUT = it; });',
  '[A].forEach((it) => { OUT = it; });',
];

/** Each makes a string from strings. */
export const TEXT_STEPS = [
  'A + B',
  '`<${A}>`',
  'A.trim().toLowerCase()',
  `[A, B].join(' ')`,
  `'<x>'.replace('x', A)`,
  `A.split('|').map((it) => it.trim()).join()`,
  `'size ' + A.length`,
  `(A.includes('x') ? 'yes' : 'no')`,
  'JSON.parse(JSON.stringify({ a: A, b: B })).b',
  'structuredClone({ a: A, b: B }).a',
  'new Error(A).message',
];

export const HELPERS = {
  put: '(object, key, value) => { object[key] = value; }',
  pair: '(a, b) => ({ a, b })',
  pairLater: 'async (a, b) => ({ a, b })',
  listOf: '(...items) => items',
  second: '(a, b) => b',
  fromArguments: 'function () { return arguments[1]; }',
  curried: '(a) => (b) => a',
  tag: '(strings, ...values) => values[1]',
  countDown: '(n, a, b) => (n > 0 ? countDown(n - 1, a, b) : a)',
  choose: '(isFirst, a, b) => { if (isFirst) return a; return b; }',
  both: 'function* (a, b) { yield a; yield b; }',
  stream: 'async function* (a) { yield a; }',
  retry: 'async (task) => { for (;;) { try { return await task(); } catch {} } }',
  fail: `(payload) => { throw Object.assign(new Error('failed'), { payload }); }`,
  withCallback: '(a, b, done) => done(a, b)',
  cells: `(a, b) => ({
    first: () => a, second: () => b, setFirst(it) { a = it; }, setSecond(it) { b = it; },
  })`,
  Pair: `class extends class {
    constructor(a) { this.a = a; }
    first() { return this.a; }
    setFirst(a) { this.a = a; }
  } {
    #b;
    constructor(a, b) { super(a); this.#b = b; }
    first() { return super.first(); }
    second() { return this.#b; }
    setSecond(b) { this.#b = b; }
  }`,
  Guarded: `class {
    held = {};
    constructor(a, b) { this.a = a; this.b = b; }
    get a() { return this.held.a; }
    set a(it) { this.held.a = it; }
  }`,
  Legacy: `(() => {
    function Made(a, b) { this.a = a; this.b = b; }
    Made.prototype.first = function () { return this.a; };
    return Made;
  })()`,
};
