import { test } from 'vitest';
import { expectMarked } from '../support/marked.js';

const IMPORT = `import { Untrusted } from 'trustlint/untrusted';`;
const MISUSE = '// expect: no-untrusted-string';

/** One function for each use of `note`, so that no use hides another. */
function using(uses, marker = '') {
  const functions = uses.map(
    (use, index) => `export const use${index} = (note: Untrusted) => ${use}; ${marker}`,
  );
  return { 'uses.tsx': [IMPORT, ...functions].join('\n') };
}

test('every coercion', () =>
  expectMarked(
    using(
      [
        '`${note}`',
        `'a' + note`,
        'note + 1',
        '{ let all = ""; all += note; }',
        'String(note)',
        'new String(note)',
        'note.toString()',
        'note.toLocaleString()',
        'note.valueOf()',
        'note.toJSON()',
        `['a', note].join()`,
        '`${[note]}`',
        '[note].map(String)',
        '[note].toString()',
        `'a'.concat(note)`,
        `'a'.replace('a', note)`,
        `'a'.includes(note)`,
        `'a'.padEnd(9, note)`,
        '/a/.test(note)',
        'String.raw`${note}`',
        'JSON.stringify(note)',
        'JSON.stringify({ a: [{ note }] })',
        'JSON.parse(note)',
        'encodeURIComponent(note)',
        'Number(note)',
        '+note',
        `note > 'a'`,
        `note == 'a'`,
        '({ [note]: 1 })',
        'new Error(note)',
        'note as unknown as string',
        '(note as any).trim()',
        '<p>{note}</p>',
        '<>{[note]}</>',
        '<p title={note} />',
        '{ document.body.textContent = note; }',
      ],
      MISUSE,
    ),
  ));

test('uses that make no string of it', () =>
  expectMarked(
    using([
      '`${note.forDisplay()} ${note.origin}`',
      'JSON.stringify(note.forStorage())',
      'JSON.stringify({ note: note.forIndex() })',
      'JSON.stringify(new Map([[1, note]]))',
      `JSON.stringify({ note, toJSON: () => 'a' })`,
      '`${{ note }} ${[note].length} ${typeof note} ${!note}`',
      'note == null || note === other',
      'console.log(note)',
      'note as unknown',
      '((strings, ...values) => values)`${note}`',
      '<p onClick={() => note}>{note && note.forDisplay()}</p>',
      '<Unseen note={note} />',
    ]),
  ));

test.for([
  ['a renamed import', `import { Untrusted as Foreign } from 'trustlint/untrusted';`],
  ['a namespace', `import * as all from 'trustlint/untrusted'; const Foreign = all.Untrusted;`],
  ['CommonJS', `const { Untrusted: Foreign } = require('trustlint/untrusted');`],
  ['a dynamic import', `const { Untrusted: Foreign } = await import('trustlint/untrusted');`],
  ['a renaming barrel', `import { Foreign } from './renamed.js';`],
  ['`export *`', `import { Untrusted as Foreign } from './all.js';`],
])('the shipped class through %s', ([, opening]) =>
  expectMarked({
    'renamed.js': `export { Untrusted as Foreign } from 'trustlint/untrusted';`,
    'all.js': `export * from 'trustlint/untrusted';`,
    'title.js': `${opening}
      export const wrong = (raw) => 'Re: ' + new Foreign(raw, 'mail'); ${MISUSE}
      export const right = (raw) => 'Re: ' + new Foreign(raw, 'mail').forDisplay();`,
  }),
);

test(`a project's own class`, () =>
  expectMarked({
    'untrusted.ts': `export class Untrusted {
      constructor(private readonly words: string, readonly origin: string) {}
      static from(words: string) { return new Untrusted(words, 'form'); }
      size(): number { return this.words.length; }
      shortened(): Untrusted { return new Untrusted(this.words.slice(0, 9), this.origin); }
      toString(): never { throw new TypeError(this.origin + this.words.length); }
    }`,
    'title.ts': `import { Untrusted } from './untrusted';
      export const made = (raw: string) => 'Re: ' + Untrusted.from(raw); ${MISUSE}
      export const chained = (note: Untrusted) => 'Re: ' + note.shortened(); ${MISUSE}
      export const pried = (note: Untrusted) => note['words']; ${MISUSE}
      export const measured = (note: Untrusted) => note.origin + note.size();`,
  }));

test('a branded string is text that may be used as one', () =>
  expectMarked({
    'page.ts': `type Untrusted = string & { readonly brand: unique symbol };
      export function show(note: Untrusted, box: HTMLElement) {
        box.textContent = 'Re: ' + note;
        box.innerHTML = 'Re: ' + note; // expect: no-untrusted-markup
      }`,
  }));

test('narrowing', () =>
  expectMarked({
    'title.ts': `${IMPORT}
      type Either = string | Untrusted;
      const isWrapped = (it: unknown): it is Untrusted => it instanceof Untrusted;
      export const byClass = (it: Either) => (it instanceof Untrusted ? it.forDisplay() : '' + it);
      export const byType = (it: Either) => (typeof it === 'string' ? '' + it : it.forDisplay());
      export const byGuard = (it: Either) => (isWrapped(it) ? it.forDisplay() : '' + it);
      export function byField(row: { title: Either }) {
        if (row.title instanceof Untrusted) return row.title.forDisplay();
        return '' + row.title;
      }
      export const swapped = (it: Either) => (it instanceof Untrusted ? '' + it : it); ${MISUSE}
      export const unchecked = (it: Either) => '' + it; ${MISUSE}`,
  }));
