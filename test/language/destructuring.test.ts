import { testForms } from './forms.js';

testForms({
  objects: `const { a, b: { c } } = { a: text, b: { c: 'c' } }; flows(a); clean(c);`,
  arrays: `const [a, , [c]] = ['a', text, [text]]; clean(a); flows(c);`,
  'computed keys': `
    const key = 'a';
    const { [key]: a, ['b']: b } = { a: text, b: 'b' };
    flows(a); clean(b);`,
  defaults: `
    const { a = text, b = text, c = text } = { b: 'b', c: null };
    const [d = text, e = text] = ['d'];
    flows(a); clean(b); clean(c); clean(d); flows(e);`,
  'the rest of an object': `
    const { a, ...others } = { a: text, b: 'b' };
    const { b, ...kept } = { a: text, b: 'b' };
    clean(others); flows(kept);`,
  'the rest of an array': `
    const [, ...tail] = [text, 'a'];
    const [, ...kept] = ['a', 'b', text];
    clean(tail); clean(kept[0]); flows(kept[1]);`,
  swapping: `let a = text, b = 'b'; [a, b] = [b, a]; clean(a); flows(b);`,
  'members as targets': `
    const box = {};
    ({ a: box.a, b: box.b } = { a: text, b: 'b' });
    flows(box.a); clean(box.b);`,
  parameters: `
    const pick = ({ a } = { a: text }, [b] = [a]) => b;
    flows(pick()); clean(pick({ a: 'a' })); flows(pick({}, [text]));`,
  'iterables by position': `
    function* both() { yield 'a'; yield text; }
    const [a, b] = both();
    const [[key, value]] = new Map([['a', text]]);
    const [member] = new Set([text]);
    clean(a); flows(b); clean(key); flows(value); flows(member);`,
  'spread objects': `
    const base = { a: text, b: 'b' };
    flows({ ...base }.a); clean({ ...base }.b); clean({ ...base, a: 'a' }); flows({ a: 'a', ...base }.a);
    clean({ a: text, ...{ a: 'a' } }); flows({ ...(text && base) }.a);`,
  'a spread runs getters': `
    const copy = { ...{ get a() { return text; }, get b() { return 'b'; } } };
    flows(copy.a); clean(copy.b);`,
  'a spread copies': `
    const base = { a: 'a', inner: {} }, copy = { ...base };
    copy.a = text; copy.inner.b = text;
    clean(base.a); flows(base.inner.b);`,
  'spread arrays': `const all = ['a', ...[text, 'b'], 'c']; flows(all[1]); clean(all[2]); clean(all[3]);`,
  'spread arguments': `
    const second = (a, b) => b;
    flows(second(...['a', text])); clean(second(...[text, 'b'])); flows(second(...text.split(), ...text.split()));`,
});
