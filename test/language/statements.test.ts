import { testForms } from './forms.js';

testForms({
  'a `var` that a loop is the first to set': `
    for (const round of 'ab') { flows(last); clean(other); var last = text, other = round; }`,
  'if and else': `
    let a = 'a', b = text;
    if (text.length > 1) { a = text; b = 'b'; } else b = 'c';
    flows(a); clean(b);`,
  'branches that constants make dead': `
    const isOn = false, mode = 'safe', limit = 2;
    let a = 'a', b = 'b';
    if (isOn || mode !== 'safe' || limit > 3 ) a = text;
    if (!isOn) b = text;
    while (false) a = text;
    clean(a); flows(b);`,
  'a constant argument': `
    const pick = (isRaw, value) => (isRaw ? value : 'a');
    flows(pick(true, text)); clean(pick(false, text));`,
  'code after a return': `
    function early() { return 'a'; return text; }
    function late() { if (text) return text; return 'a'; }
    clean(early()); flows(late());`,
  'equality with a constant': `
    if (text === 'a') clean(text); else flows(text);
    if (text !== 'b') flows(text); else clean(text);
    if ('c' == text) clean(text);
    if (!text) clean(text);`,
  'an allow-list': `
    const allowed = ['a', 'b'], known = new Set(allowed);
    if (allowed.includes(text)) clean(text); else flows(text);
    if (known.has(text)) clean(text);
    if ([text].includes(text)) flows(text);`,
  typeof: `
    if (typeof text === 'number') clean(text);
    if (typeof text === 'string') flows(text);`,
  switch: `
    function pick(key) {
      let found = 'a';
      switch (key) {
        case 1: found = text;
        case 2: break;
        case 3: found = text;
        default: found = 'b';
      }
      return found;
    }
    flows(pick(1)); clean(pick(2)); clean(pick(3));
    switch (text) { case 'a': clean(text); break; default: flows(text); }`,
  'for loops': `
    let a = 'a', b = 'b', c = 'c', count = 0;
    for (let i = 0; i < 4; i++) { c = b; b = a; a = text; count += text.length; }
    flows(c); clean(count);`,
  'a loop that surely runs': `
    let a = text, b = 'b';
    for (let i = 0; i < 2; i++) { a = 'a'; b = text; }
    clean(a); flows(b);`,
  'while and do': `
    let a = text, b = 'b', n = 0;
    do { a = 'a'; } while (n++ < 1);
    while (n-- > 0) b = text;
    clean(a); flows(b);`,
  'for of': `
    for (const { a, b } of [{ a: text, b: 'b' }]) { flows(a); clean(b); }
    for (const none of []) clean(text.length);`,
  'for in': `
    const values = { a: text }, keys = { [text]: 'a' };
    for (const key in values) { clean(key); flows(values[key]); }
    for (const key in keys) { flows(key); clean(keys[key]); }`,
  'break and continue': `
    let a = 'a', b = 'b';
    for (const n of [1, 2]) { a = text; if (n) break; a = 'a'; }
    for (const n of [1, 2]) { if (n) continue; b = text; }
    flows(a); clean(b);`,
  'labelled jumps': `
    let a = 'a', b = 'b';
    outer: for (const i of [1]) { for (const j of [1]) { a = text; continue outer; } a = 'a'; }
    block: { break block; b = text; }
    flows(a); clean(b);`,
  'throw and catch': `
    try { throw { a: text, b: 'b' }; } catch ({ a, b }) { flows(a); clean(b); }`,
  errors: `
    const fail = (message) => { throw new Error(message, { cause: 'a' }); };
    try { fail(text); } catch (error) { flows(error.message); flows(String(error)); clean(error.cause); }
    try { fail('a'); } catch (error) { clean(error.message); }`,
  'error classes': `
    class Failure extends Error { constructor(message, code) { super(message); this.code = code; } }
    try { throw new Failure(text, 'a'); } catch (error) {
      flows(error.message); flows('' + error); clean(error.code);
    }`,
  'variables at a throw': `
    let a = 'a', b = text;
    const fail = () => { throw new Error('a'); };
    try { a = text; fail(); a = 'a'; } catch { b = 'b'; }
    flows(a); clean(b);`,
  'a change before a throw': `
    const box = { a: 'a', b: 'b' };
    const fail = () => { box.a = text; throw new Error('a'); };
    try { fail(); } catch { flows(box.a); clean(box.b); }`,
  'nested handlers': `
    try {
      try { throw text; } catch (inner) { flows(inner); throw 'a'; }
    } catch (outer) { clean(outer); }`,
  finally: `
    let a = text, b = 'b';
    try { b = text; } finally { a = 'a'; }
    clean(a); flows(b);`,
  'a return in finally': `
    function last(a, b) { try { return a; } finally { return b; } }
    flows(last('a', text)); clean(last(text, 'b'));`,
  'finally after a jump': `
    const box = { a: 'a', b: 'b' };
    (() => { try { return 1; } finally { box.a = text; } })();
    let a = 'a';
    for (;;) { try { break; } finally { a = text; } }
    flows(box.a); flows(a); clean(box.b);`,
  'finally sees the variables of a return': `
    (() => {
      let a = 'a', b = 'b';
      try { a = text; return; } finally { flows(a); clean(b); }
    })();`,
});
