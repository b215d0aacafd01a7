import { testForms } from './forms.js';

testForms({
  'a field under a joined condition': `
    const box = text.length > 1 ? { kind: 'raw', a: text } : { kind: 'safe', a: 'a' };
    flows(box.a); clean(box.kind);`,
  'a field that equals a constant': `
    const box = { a: text };
    if (box.a === 'a') clean(box.a); else flows(box.a);`,
  'an index into an allow-list': `
    const allowed = ['a', 'b'], table = { a: 1 };
    if (allowed.indexOf(text) !== -1) clean(text); else flows(text);
    if (allowed.indexOf(text) >= 0) clean(text);
    if (Object.hasOwn(table, text)) clean(text);
    if (table.hasOwnProperty(text)) clean(text);
    if (text in table) clean(text);`,
  'equality with a named constant': `
    const known = 'a';
    if (text === known) clean(text); else flows(text);`,
  'a lookup keyed by text': `
    const names = { a: 'b' };
    clean(names[text]); flows(names[text] ?? text);`,
  'a linked list': `
    let list = null, last;
    for (const a of text.split(',')) list = { a, size: a.length, next: list };
    for (let node = list; node; node = node.next) last = node;
    flows(last.a); clean(last.size);`,
  'a tree walk': `
    const leaves = [], kinds = [];
    const walk = (node) => { kinds.push(node.kind); leaves.push(node.a); node.children?.forEach(walk); };
    walk({ kind: 'root', children: [{ kind: 'leaf', a: text }] });
    flows(leaves); clean(kinds);`,
  'a merge helper': `
    function merge(target, from) { for (const key in from) target[key] = from[key]; return target; }
    const box = merge({}, { a: text, b: 'b' });
    flows(box.a); clean(box.b);`,
  'a path helper': `
    const get = (box, path) => path.split('.').reduce((inner, key) => inner[key], box);
    const box = { a: { b: text, c: 'c' } };
    flows(get(box, 'a.b')); clean(get(box, 'a.c'));`,
  'a chain of middleware': `
    const steps = [(it, next) => { it.a = text; next(); }, (it) => { flows(it.a); clean(it.b); }];
    const run = (it, index) => steps[index](it, () => run(it, index + 1));
    run({ b: 'b' }, 0);`,
  'an argument that a later one changes': `
    const box = { b: 'b' }, first = (a) => a;
    const same = first(box, (box.a = text));
    flows(same.a); clean(same.b);`,
  'a result that is changed before it is returned': `
    const make = () => { const box = { b: 'b' }; const fill = () => { box.a = text; }; fill(); return box; };
    flows(make().a); clean(make().b);`,
  'a promisified callback': {
    top: `import { promisify } from 'node:util';`,
    body: `
      const load = promisify((a, done) => done(null, a));
      flows(await load(text)); clean(await load('a'));`,
  },
  'a declared source that is a client': {
    top: `/** @untrusted */\nconst connect = () => ({ mail: { get: async () => globalThis.MARKER } });`,
    body: `const body = await connect().mail.get(); flows(body); clean(body.length);`,
  },
  'a hash': {
    top: `import { createHash } from 'node:crypto';`,
    body: `flows(text); clean(createHash('sha256').update(text).digest('hex'));`,
  },
  'one of two standard methods': `
    const name = text.length > 1 ? 'trim' : 'toLowerCase';
    flows(text[name]()); clean('a'[name]());`,
  'a getter that is inherited and destructured': `
    class Base { get a() { return text; } get b() { return 'b'; } }
    const { a, b } = new (class extends Base {})();
    flows(a); clean(b);`,
  'a static setter': `
    class Box { static set a(value) { this.held = value; } static b = 'b'; }
    Box.a = text;
    flows(Box.held); clean(Box.b);`,
  'a method that an instance overrides': `
    class Box { read() { return 'a'; } }
    const box = new Box();
    box.read = () => text;
    flows(box.read()); clean(new Box().read());`,
  'a sorted copy of rows': `
    const rows = [{ a: text, n: 2 }, { a: 'a', n: 1 }].filter(Boolean).sort((x, y) => x.n - y.n);
    flows(rows[1].a); clean(rows[1].n);`,
});
