import { testForms } from './forms.js';

testForms({
  'arrays by index': `
    const list = ['a', text];
    clean(list[0]); flows(list[1]); flows(list.at(-1)); clean(list.at(0)); clean(list.length);
    flows(list[list.length - 1]); clean(list[list.length - 2]);`,
  'assigning an index': `
    const list = [text, 'b'];
    list[0] = 'a'; list[2] = text;
    clean(list[0]); clean(list[1]); flows(list[2]);`,
  'an index loop': `
    const list = ['a', text], copy = [], sizes = [];
    for (let i = 0; i < list.length; i++) { copy[i] = list[i]; sizes[i] = list[i].length; }
    flows(copy[1]); clean(sizes);`,
  'push and pop': `
    const list = ['a'];
    list.push(text);
    clean(list[0]); flows(list.pop()); clean(list.pop());`,
  'shift and unshift': `
    const list = ['a'];
    list.unshift(text);
    clean(list[1]); flows(list.shift()); clean(list);`,
  'a queue that is drained': `
    const queue = ['a', 'b', text], sizes = [];
    let last;
    while (queue.length > 0) { last = queue.shift(); sizes.push(last.length); }
    flows(last); clean(sizes);`,
  'emptying an array': `const list = [text]; flows(list); list.length = 0; clean(list);`,
  splice: `
    const list = ['a', 'b'];
    clean(list.splice(1, 1, text)); flows(list[1]); clean(list[0]);`,
  'slice and concat': `
    const list = ['a', text, 'c'];
    flows(list.slice(1)[0]); clean(list.slice(0, 1)); clean(list.slice(-1)); clean(list.slice(2));
    flows(['a'].concat(text)); flows([].concat(list)[1]); clean([].concat(list)[0]);`,
  'reverse and sort': `
    flows(['a', text].reverse()[0]); clean(['a', text].toReversed()[1]); flows(['z', text].sort()[0]);
    ['z', text].sort((a, b) => { flows(a + b); return 0; });`,
  'fill and with': `
    flows(Array(2).fill(text)[1]); clean([text].fill('a'));
    flows(['a'].with(0, text)); clean([text].with(0, 'a'));`,
  'flat and flatMap': `
    flows([['a'], [text]].flat()[1]); flows([[[{ a: text }]]].flat(2)[0].a);
    flows([1].flatMap(() => [text])[0]); clean([text].flatMap(() => ['a']));
    clean([[{ a: text, b: 'b' }]].flat()[0].b);`,
  join: `flows(['a', text].join()); flows(['a', 'b'].join(text)); clean(['a', 'b'].join());`,
  map: `
    const list = [{ a: text, b: 'b' }];
    flows(list.map(({ a }) => a)); clean(list.map(({ b }) => b)); clean(list.map((_, index) => index));
    flows([1].map(function () { return this.a; }, list[0]));`,
  'filter and find': `
    const list = [{ kind: 'raw', a: text }, { kind: 'safe', a: 'a' }];
    flows(list.filter(({ kind }) => kind === 'raw')); clean(list.filter(({ kind }) => kind === 'safe'));
    flows(list.find(({ kind }) => kind === 'raw')); clean(list.findLast(({ kind }) => kind === 'safe'));
    clean(list.findIndex(({ a }) => a)); clean(list.some(({ a }) => a)); clean(list.every(({ a }) => a));`,
  forEach: `
    const copy = [];
    let count = 0;
    [text].forEach((a) => { copy.push(a); count += a.length; });
    flows(copy); clean(count);`,
  'a callback that sees its last round': `
    let last = 'a';
    (text + ',a').split(',').forEach((part, index) => { flows(last); clean(index); last = part; });`,
  reduce: `
    flows(['a', text].reduce((all, a) => all + a)); clean([text].reduce((n, a) => n + a.length, 0));
    const byKey = [['a', text], ['b', 'b']].reduce((all, [key, value]) => ({ ...all, [key]: value }), {});
    flows(byKey.a); clean(byKey.b); flows([text, 'a'].reduceRight((_, a) => a));`,
  'Array.from and Array.of': `
    flows(Array.from(new Set([text]))); flows(Array.from({ length: 1 }, () => text));
    flows(Array.from({ 0: text, length: 1 })); flows(Array.of(text)); clean(Array.from([text], () => 'a'));`,
  'iterators of arrays': `
    for (const [index, a] of [text].entries()) { clean(index); flows(a); }
    clean([...[text].keys()]); flows([text].values().next().value); flows([text][Symbol.iterator]().next().value);`,
  'maps by key': `
    const map = new Map([['a', text]]);
    map.set('b', 'b').set('c', text);
    flows(map.get('a')); clean(map.get('b')); flows(map.get('c')); clean(map.has('a')); clean(map.size);`,
  'removing from a map': `
    const map = new Map([['a', text], ['b', text]]);
    map.delete('a');
    clean(map.get('a')); flows(map.get('b'));
    map.clear();
    clean(map);`,
  'iterating over a map': `
    const map = new Map([['a', text]]);
    map.forEach((value, key) => { flows(value); clean(key); });
    clean([...map.keys()]); flows([...map.values()]); flows(new Map(map).get('a'));
    flows([...new Map([[text, 1]]).keys()]); clean([...new Map([[text, 1]]).values()]);`,
  'a map of lists': `
    const groups = new Map(), sizes = new Map();
    for (const word of text.split(',')) {
      if (!groups.has(word.length)) groups.set(word.length, []);
      groups.get(word.length).push(word);
      sizes.set(word, word.length);
    }
    flows([...groups.values()]); clean([...sizes.values()]);`,
  'maps keyed by objects': `
    const a = {}, b = {}, map = new WeakMap();
    map.set(a, { c: text, d: 'd' }); map.set(b, { c: 'c', d: 'd' });
    flows(map.get(a).c); clean(map.get(b).d);`,
  sets: `
    const set = new Set(['a']);
    clean([...set]); set.add(text); flows([...set]); clean(set.has(text));
    set.forEach((member) => flows(member));
    set.clear(); clean([...set]);`,
});
