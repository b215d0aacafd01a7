import { testForms } from './forms.js';

testForms({
  fields: `const box = { a: text, b: { c: 'c' } }; flows(box.a); flows(box); clean(box.b); clean(box.d);`,
  'a field that is overwritten': `
    const box = { a: 'a' };
    clean(box.a); box.a = text; flows(box.a); box.a = 'b'; clean(box);`,
  delete: `const box = { a: text, b: text }; delete box.a; clean(box.a); flows(box.b);`,
  aliases: `
    const box = {}, other = {}, alias = box, holder = { box };
    alias.a = text;
    flows(box.a); flows(holder.box.a); clean(other.a);`,
  'one of two objects': `
    const one = { a: text }, other = { a: text, b: 'b' };
    (text ? other : one).a = 'a';
    flows(one.a); clean(other.b);`,
  'mutation through parameters': `
    const set = (box, a) => { box.inner.a = a; };
    const one = { inner: {} }, other = { inner: { a: text } };
    set(one, text); set(other, 'a');
    flows(one.inner.a); clean(other.inner.a);`,
  'objects from one factory': `
    const make = () => ({ list: [] });
    const one = make(), other = make();
    one.list.push(text);
    flows(one.list); clean(other.list);`,
  'objects from one loop': `
    const boxes = [];
    for (const a of [text, 'a']) { const box = {}; box.a = a; boxes.push(box); }
    flows(boxes[0].a); clean(boxes[0].b);`,
  'objects from one callback': `
    const boxes = [1, 2].map(() => ({ a: text }));
    boxes[0].a = 'a';
    flows(boxes[1].a); clean(boxes[1].b);`,
  cycles: `const box = { b: 'b' }; box.self = box; box.a = text; flows(box.self.self.a); clean(box.self.b);`,
  'constant computed keys': `
    const key = 'a', box = { [key]: text, ['b' + 1]: 'b' };
    box[key + 2] = text;
    flows(box.a); flows(box.a2); clean(box.b1);`,
  'unknown keys': `
    const key = text.slice(0, 1), box = { a: 'a' }, other = { a: 'a' };
    box[key] = text;
    flows(box.a); flows({ a: text }[key]); clean(other[key]);`,
  symbols: `
    const a = Symbol('a'), b = Symbol('b'), box = { [a]: text, [b]: 'b', c: 'c' };
    flows(box[a]); clean(box[b]); clean(box.c);`,
  'Object.keys, values and entries': `
    const box = { a: text, b: 'b' };
    clean(Object.keys(box)); flows(Object.values(box)[0]); clean(Object.values(box)[1]);
    for (const [key, value] of Object.entries(box)) { clean(key); flows(value); }`,
  'Object.fromEntries': `
    const box = Object.fromEntries(Object.entries({ a: text, b: 'b' }).map(([key, value]) => [key, value.trim()]));
    flows(box.a); clean(box.b); flows(Object.fromEntries(new Map([['a', text]])).a);`,
  'Object.assign': `
    const box = { b: text };
    Object.assign(box, { a: text }, { b: 'b' });
    flows(box.a); clean(box.b); clean(Object.assign({}, box, { a: 'a' }));`,
  'Object.defineProperty': `
    const box = Object.create(null, { d: { value: text } });
    Object.defineProperty(box, 'a', { value: text });
    Object.defineProperties(box, { b: { get: () => text }, c: { value: 'c' } });
    Object.defineProperty(box, 'e', { set(value) { flows(value); } });
    box.e = text;
    flows(box.a); flows(box.b); flows(box.d); clean(box.c);
    flows(Object.getOwnPropertyDescriptor(box, 'a').value); clean(Object.getOwnPropertyDescriptor(box, 'c').value);`,
  'Object.freeze': `const box = Object.freeze({ a: text, b: 'b' }); flows(box.a); clean(box.b);`,
  Reflect: `
    const box = {};
    Reflect.set(box, 'a', text); Reflect.set(box, 'b', 'b');
    flows(Reflect.get(box, 'a')); clean(Reflect.get(box, 'b')); clean(Reflect.ownKeys(box));
    flows(Reflect.construct(class { constructor(a) { this.a = a; } }, [text]).a);`,
  proxies: `
    const plain = new Proxy({ a: text, b: 'b' }, {});
    const trapped = new Proxy({}, { get: () => text });
    flows(plain.a); clean(plain.b); flows(trapped.a);`,
  'JSON round trips': `
    const json = JSON.stringify({ a: text, b: ['b'] }), box = JSON.parse(json);
    flows(json); flows(box.a); clean(box.b[0]);`,
  'JSON hooks': `
    flows(JSON.stringify({ a: { toJSON: () => text } })); clean(JSON.stringify({ a: { text, toJSON: () => 'a' } }));
    flows(JSON.stringify(1, () => text)); flows(JSON.parse('1', () => text));
    clean(JSON.stringify({ a: text, b: 'b' }, ['b']));`,
  structuredClone: `
    const box = { a: text, b: 'b' }, copy = structuredClone(box);
    copy.b = text;
    flows(copy.a); clean(box.b);`,
  'weak references': `
    const box = { a: text, b: 'b' }, ref = new WeakRef(box);
    flows(ref.deref().a); clean(ref.deref().b);`,
  'the global object': `
    globalThis.note = text; globalThis.title = 'a';
    flows((() => globalThis.note)()); flows(note); clean(globalThis.title);`,
});
