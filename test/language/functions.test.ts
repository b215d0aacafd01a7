import { testForms } from './forms.js';

testForms({
  'each call on its own': `const same = (a) => a; flows(same(text)); clean(same('a'));`,
  'a sink in the callee': `function show(a, b) { flows(a); clean(b); } show(text, 'b');`,
  'many calls': `
    const wrap = (a) => ({ a });
    for (const n of [1, 2, 3, 4, 5, 6]) wrap(n);
    flows(wrap(text).a); clean(wrap('a').a);`,
  closures: `const hold = (a) => () => a; flows(hold(text)()); clean(hold('a')());`,
  'a captured variable that changes': `
    let a = 'a';
    const read = () => a;
    clean(read()); a = text; flows(read()); a = 'b'; clean(read());`,
  'a closure that assigns': `
    let a = 'a', b = text;
    (() => { a = text; b = 'b'; })();
    flows(a); clean(b);`,
  'closures that share a variable': `
    function cell() { let held = 'a'; return { get: () => held, set(a) { held = a; } }; }
    const one = cell(), other = cell();
    one.set(text);
    flows(one.get()); clean(other.get());`,
  'higher-order functions': `
    const compose = (f, g) => (a) => g(f(a));
    const same = (a) => a, size = (a) => a.length;
    flows(compose(same, same)(text)); clean(compose(same, size)(text));`,
  'a pipeline': `
    const pipe = (...steps) => (start) => steps.reduce((value, step) => step(value), start);
    flows(pipe((a) => ({ a }), ({ a }) => a)(text)); clean(pipe((a) => a, () => 'a')(text));`,
  currying: `const second = (a) => (b) => (c) => b; flows(second(1)(text)(1)); clean(second(text)(1)(text));`,
  callbacks: `
    const load = (done) => done(null, text);
    load((error, value) => { clean(error); flows(value); });`,
  recursion: `
    const down = (n, a, b) => (n > 0 ? down(n - 1, a, b) : a);
    flows(down(5, text, 'b')); clean(down(5, 'a', text));`,
  'mutual recursion': `
    function even(n, a) { return n === 0 ? a : odd(n - 1, a); }
    function odd(n, a) { return n === 0 ? 'a' : even(n - 1, a); }
    flows(even(8, text)); clean(even(8, 'a'));`,
  'a recursive copy': `
    function copy(value) {
      if (typeof value !== 'object') return value;
      const result = {};
      for (const key of Object.keys(value)) result[key] = copy(value[key]);
      return result;
    }
    const made = copy({ a: { b: text, c: 'c' } });
    flows(made.a.b); clean(made.a.c);`,
  call: `
    function pick(a) { return [this.a, a]; }
    flows(pick.call({ a: text }, 'a')[0]); clean(pick.call({ a: text }, 'a')[1]);`,
  apply: `
    const second = (a, b) => b;
    flows(second.apply(null, ['a', text])); clean(second.apply(null, [text, 'b']));
    flows(Reflect.apply(second, null, ['a', text]));`,
  bind: `
    function own() { return this.a; }
    const first = (a, b) => a;
    flows(own.bind({ a: text })()); clean(own.bind({ a: 'a' }).call({ a: text }));
    flows(first.bind(null, text)('b')); clean(first.bind(null, 'a')(text));`,
  'a method called on another object': `
    class Box { constructor(a) { this.a = a; } read() { return this.a; } }
    flows(new Box('a').read.call(new Box(text))); clean(new Box(text).read.call(new Box('a')));
    flows(Box.prototype.read.call({ a: text }));`,
  'borrowed standard methods': `
    function all() { return Array.prototype.slice.call(arguments, 1); }
    const list = [];
    Array.prototype.push.apply(list, [text]);
    flows(all('a', text)); clean(all(text, 'a')); flows([].join.call([text])); flows(list);
    clean(Object.prototype.hasOwnProperty.call({ text }, 'text'));
    clean(Object.prototype.toString.call(text));`,
  'standard functions as values': `
    const { stringify } = JSON;
    flows([text].map(String)); clean([text].map(Number)); flows(stringify(text));
    flows(String.call(null, text)); clean(Math.max.apply(null, [text]));`,
  arguments: `
    function second() { return arguments[1]; }
    function passed() { return second.apply(this, arguments); }
    function inArrow() { return (() => arguments[0])(); }
    flows(passed('a', text)); clean(passed(text, 'b')); flows(inArrow(text));`,
  'rest parameters': `
    const tail = (a, ...others) => others;
    flows(tail('a', text)); clean(tail(text, 'b')); clean(tail('a', text, 'c')[1]);`,
  'this in arrows': `
    const box = { a: text, b: 'b', read(key) { return (() => this[key])(); } };
    flows(box.read('a')); clean(box.read('b'));`,
  'properties of functions': `
    function f() {}
    f.a = text; f.b = 'b';
    flows(f.a); clean(f.b);`,
  'a table of functions': `
    const table = { same: (a) => a, none: () => 'a' };
    flows(table['same'](text)); clean(table.none(text)); flows([table.same][0](text));`,
  memoising: `
    const memoise = (f) => {
      const cache = new Map();
      return (key) => { if (!cache.has(key)) cache.set(key, f(key)); return cache.get(key); };
    };
    flows(memoise(() => text)(1)); clean(memoise(() => 'a')(1));`,
});
