import { testForms } from './forms.js';

testForms({
  concatenation: `flows('a' + text + 'b'); clean('a' + text.length);`,
  templates: 'flows(`<b>${text}</b>`); clean(`<b>${text.length}</b>`);',
  'compound assignment': `
    let a = 'a', b = 'b';
    a += text; b += 'c';
    flows(a); clean(b);`,
  'logical assignment': `
    let a = null, b = 'b', c = 'c', d = '';
    a ??= text; b ||= text; c &&= text; d &&= text;
    flows(a); clean(b); flows(c); clean(d);`,
  reassignment: `let a = text; flows(a); a = 'a'; clean(a);`,
  'chained assignment': `let a, b; a = b = text; flows(a); a = b = 'b'; clean(a);`,
  'logical operators': `
    flows('' || text); flows('a' && text); flows(null ?? text);
    clean('a' || text); clean(text && 'a'); clean('' ?? text);`,
  conditional: `flows(text ? text : 'a'); clean(text ? 'a' : 'b');`,
  sequence: `flows(('a', text)); clean((text, 'a'));`,
  'unary operators': `flows((text)); clean(!text); clean(typeof text); clean(void text); clean(+text);`,
  'arithmetic and comparison': `
    flows(text + 1);
    clean(text * 2); clean(text - 1); clean(text === 'a'); clean(text < 'a'); clean(text | 0);
    clean(text in {}); clean(text instanceof String);`,
  'optional chains': `
    const some = { a: { b: text }, f: () => text }, none = null;
    flows(some?.a?.b); flows(some.f?.()); clean(none?.a.b);  clean(none?.f(text));`,
  'block scope': `const a = text; { const a = 'a'; clean(a); } flows(a);`,
  hoisting: `clean(a); var a = text; flows(later()); function later() { return a; }`,
  'string methods': `
    flows(text.trim().toUpperCase()); flows(text.slice(0)); flows(text.padStart(20));
    flows(''.padEnd(20, text)); flows('a'.concat(text)); flows(text.split(',')[0]);
    flows(text.repeat(2)); flows(text.substring(0).normalize());
    clean(text.indexOf('a')); clean(text.includes('a')); clean(text.charCodeAt(0));
    clean('a,b'.split(text)); clean(text.localeCompare('a'));`,
  replacement: `
    flows('a'.replace('a', text)); flows(text.replace(/x/g, '')); flows('a'.replace(/a/, () => text));
    text.replace(/.+/, (all) => { flows(all); return ''; });
    clean('a'.replace(text, 'b'));`,
  'regular expressions': `
    flows(/(.+)/.exec(text)[1]); flows(text.match(/(?<all>.+)/).groups.all);
    for (const [, word] of text.matchAll(/(\\w+)/g)) flows(word);
    clean(/a/.test(text)); clean(text.search(/a/)); clean(new RegExp(text).test('a'));`,
  characters: `
    let copy = '', stars = '';
    for (const character of text) { copy += character; stars += '*'; }
    flows(copy); flows([...text].join('')); clean(stars);`,
  conversions: `
    flows(String(text)); flows(String([text])); flows(decodeURIComponent(text));
    flows(atob(btoa(text))); flows(Buffer.from(text).toString());
    flows(new TextDecoder().decode(new TextEncoder().encode(text)));
    clean(Number(text)); clean(parseInt(text)); clean(Boolean(text)); clean(String({ text }));`,
  'own conversions': `
    const shown = { text, toString() { return this.text; } };
    const hidden = { text, toString() { return 'a'; } };
    const valued = { valueOf: () => text };
    const primitive = { [Symbol.toPrimitive]: () => text };
    flows('' + shown); flows('' + valued); flows(String(primitive)); clean('' + hidden);`,
  'addresses and their parameters': `
    const params = new URLSearchParams({ a: text });
    const later = new URLSearchParams();
    later.set('a', text);
    flows(params.get('a')); flows(later.get('a')); flows(new URL('https://example.com/' + text).pathname);
    clean(params.has('a')); clean(new URL('https://example.com/').href);`,
  'tagged templates':
    'const last = (strings, ...values) => values[1]; const first = (strings) => strings[0];' +
    'flows(last`${1}${text}`); clean(last`${text}${1}`); clean(first`a${text}`); flows(String.raw`a${text}`);',
});
