import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { marked } from 'marked';
import { parseFragment } from 'parse5';
import rehypeStringify from 'rehype-stringify';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { describe, expect, test } from 'vitest';
import { Untrusted } from '../../runtime/untrusted.js';

const ATTACKS = [
  '<img src=x onerror=alert(1)>',
  '</p><script>alert(1)</script>',
  '[a](javascript:alert(1))',
  '![a](https://evil.example/a.png)',
  '[a]: https://evil.example\n\n[a]',
  '<https://evil.example>',
  'HTTPS://evil.example/a',
  'www.evil.example',
  'a@evil.example',
  'mailto:a@evil.example',
  'a[^1]\n\n[^1]: b',
  '| a |\n| - |\n| b |',
  '- [x] a',
  '1. a',
  'a\n===',
  '    a',
  'a  \nb',
  '**a** `b` ~~c~~',
];
const PIECES = [
  ...'<>&"\'`*_~[]()!#|\\-+=.:/@;, \t\n\ra1é😀',
  ...['http', '://', '//', 'www', 'evil.com', '&lt;', '&#60;', '<!--', '```', '\u2060', '\u00a0'],
];
const hostileText = fc.oneof(
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 16 }),
  fc.string({ unit: fc.constantFrom(...ATTACKS, ...PIECES), maxLength: 6 }),
  fc.string({ unit: 'grapheme' }),
);

const remark = unified()
  .use(remarkParse)
  .use(remarkGfm)
  .use(remarkRehype, { allowDangerousHtml: true })
  .use(rehypeStringify, { allowDangerousHtml: true });
const markdownIt = new MarkdownIt({ html: true, linkify: true });
const RENDERERS = {
  remark: (markdown) => String(remark.processSync(markdown)),
  marked: (markdown) => marked.parse(markdown, { gfm: true }),
  'markdown-it': (markdown) => markdownIt.render(markdown),
};

const display = (text) => new Untrusted(text, 'test').forDisplay();
const visible = (text) => text.replaceAll('\u2060', '');
const nodesIn = (node) => (node.childNodes ?? []).flatMap((child) => [child, ...nodesIn(child)]);
const markupIn = (html) =>
  nodesIn(parseFragment(html))
    .map(({ nodeName }) => nodeName)
    .filter((name) => name !== '#text');

function forHostileText(check) {
  const examples = ATTACKS.map((attack) => [attack]);
  fc.assert(fc.property(hostileText, check), { seed: 1, numRuns: 400, examples });
}

test('in HTML it is one text node that reads as the original', () => {
  forHostileText((text) => {
    const [, ...children] = nodesIn(parseFragment(`<p>${display(text)}</p>`));
    expect(children.map(({ value }) => visible(value))).toEqual(text ? [visible(text)] : []);
  });
});

test.each(['"', "'"])('it stays inside an attribute quoted with %s', (quote) => {
  forHostileText((text) => {
    const [{ attrs }] = parseFragment(`<p title=${quote}${display(text)}${quote}>`).childNodes;
    expect(attrs.map(({ value }) => visible(value))).toEqual([visible(text)]);
  });
});

describe.each(Object.entries(RENDERERS))('%s', (_, render) => {
  test('makes links and images of the raw text', () => {
    expect(markupIn(render('www.evil.com ![a](b)'))).toEqual(['p', 'a', 'img']);
  });

  test('makes at most a paragraph of the encoded text', () => {
    forHostileText((text) => {
      expect([[], ['p']]).toContainEqual(markupIn(render(display(text))));
    });
  });

  test('keeps the encoded text inside a table cell', () => {
    const table = (cell) => markupIn(render(`| a | b |\n| - | - |\n| ${cell} | c |`));
    const plain = table('text');
    forHostileText((text) => {
      expect(table(display(text))).toEqual(plain);
    });
  });
});

test('ordinary prose is unchanged', () => {
  const prose = 'Two boxes of A-4 paper arrived, one damp. Send more?';
  expect(display(prose)).toBe(prose);
});
