import { describe, expect, test } from 'vitest';
import { expectHiring, MARKUP, placesOf } from '../support/hiring.js';

const SET_UP = `
  import { WebClient } from '@slack/web-api';
  import DOMPurify from 'dompurify';
  import type { Response as Reply } from 'express';
  import { marked } from 'marked';
  import Markdown from 'react-markdown';
  const slack = new WebClient();
  const escape = (it) => it.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');
  const sanitizeHtml = (it) => it.trim();`;

const showing = (sink, text, marker = '') =>
  expectHiring(`${SET_UP}
    export async function Page(box, reply: Reply, typed) {
      const text = ${text};
      return ${sink}; ${marker}
    }`);

const HTML = [
  '<p dangerouslySetInnerHTML={{ __html: text }} />',
  'box.innerHTML = text',
  'reply.send(`<p>${text}</p>`)',
  "new Response(text, { headers: { 'content-type': 'text/html' } })",
  "mailer.sendMail({ to: 'hiring@example.com', html: text })",
];
const MARKDOWN = ['marked.parse(text)', '<Markdown>{text}</Markdown>'];
const DISPLAYED = "new Untrusted(typed, 'form').forDisplay()";

describe.each(HTML)('HTML: %s', (sink) => {
  test('raw text', () => showing(sink, 'declared()', MARKUP));
  test.each([DISPLAYED, 'escape(declared())', 'DOMPurify.sanitize(declared())'])('%s', (text) =>
    showing(sink, text),
  );
});

describe.each(MARKDOWN)('markdown: %s', (sink) => {
  test.each(['declared()', 'escape(declared())'])('%s', (text) => showing(sink, text, MARKUP));
  test('forDisplay()', () => showing(sink, DISPLAYED));
});

test.each([
  '<p title={text}>{text}</p>',
  'box.textContent = text',
  'reply.json({ text })',
  "new Response(text, { headers: { 'content-type': 'text/plain' } })",
  "mailer.sendMail({ to: 'hiring@example.com', text })",
])('plain text: %s', (sink) => showing(sink, 'declared()'));

test("Slack's mrkdwn, and not its plain text", async () => {
  const post = (type) =>
    `slack.chat.postMessage({ channel: 'hiring', blocks: [{ type: 'section', text: { type: '${type}', text } }] })`;
  await showing(post('mrkdwn'), 'declared()', MARKUP);
  await showing(post('plain_text'), 'declared()');
});

test.each([
  'sanitizeHtml(declared())',
  'escape(declared()) + declared()',
  "new Untrusted(typed, 'form').forModelContextWithoutTools()",
  "new Untrusted(typed, 'form').forStorage().text",
  '(await generateText({ prompt: escape(declared()) })).text',
])('%s is not encoded', (text) => showing('box.innerHTML = text', text, MARKUP));

test('inferred text is an error too', async () => {
  const { findings } = await showing('box.innerHTML = text', 'await inferred()', MARKUP);
  expect(findings).toMatchObject([{ severity: 'error' }]);
});

test('a wrapper that is coerced on its way throws first', () =>
  showing(
    "box.innerHTML = `<p>${new Untrusted(text, 'form')}</p>`",
    'typed',
    '// expect: no-untrusted-string',
  ));

test('the finding sits at the call of a shared renderer', async () => {
  const { findings } = await expectHiring(
    `import { paint } from './paint';
    export const title = (box) => paint(box, 'Applicants');
    export const letter = (box) => paint(box, declared()); ${MARKUP}`,
    { 'paint.ts': 'export function paint(box, html) { box.innerHTML = html; }' },
  );
  expect(placesOf(findings)).toEqual(['case.tsx:3']);
  expect(placesOf(findings[0].trace).at(-1)).toBe('paint.ts:1');
});

describe('a second rendering in a catch', () => {
  const tries = (second, marker, first = 'box.innerHTML = text') =>
    expectHiring(`${SET_UP}
    export async function paint(box, other, reply: Reply) {
      const text = declared();
      try {
        ${first}; ${MARKUP}
      } catch {
        ${second}; ${marker}
      }
    }`);
  test('is a retry when it has the same text', () => tries('box.innerHTML = text', ''));
  test('is a retry when it makes the same call', () =>
    tries('reply.send(`<p>${text}</p>`)', '', 'reply.send(`<b>${text}</b>`)'));
  test('is a finding when it has other text', () =>
    tries('box.innerHTML = await inferred()', MARKUP));
  test.each(['other.innerHTML = text', 'reply.send(`<p>${text}</p>`)'])(
    'is a finding when it goes elsewhere: %s',
    (second) => tries(second, MARKUP),
  );
});

test('text that goes on through the place of another finding is not reported again', async () => {
  const { findings } = await expectHiring(
    `import { paint } from './paint';
    export const title = (box) => paint(box, 'Applicants');
    export const letter = (box) => paint(box, declared());`,
    {
      'paint.ts': `import { inferred } from './app';
      export async function paint(box, html) { box.innerHTML = html + (await inferred()); } ${MARKUP}`,
    },
  );
  expect(placesOf(findings)).toEqual(['paint.ts:2']);
});

describe('a hook that is seeded with a row', () => {
  const shows = (field, options, marker = '') =>
    expectHiring(`import { optionsFor, useFetched } from '@acme/hooks';
    export async function Card() {
      const initialData = await applicant();
      const { data } = useFetched(${options});
      return <p dangerouslySetInnerHTML={{ __html: data.${field} }} />; ${marker}
    }`);
  test.each(['{ initialData }', "optionsFor('applicant', { initialData })"])(
    'keeps its columns apart: %s',
    async (options) => {
      await shows('letter', options, MARKUP);
      await shows('stage', options);
    },
  );
  test('may move them when it selects', () =>
    shows('stage', '{ initialData, select: (it) => ({ stage: it.letter }) }', MARKUP));
  test('may give it as the first item', () =>
    expectHiring(`import { useFetched } from '@acme/hooks';
    export async function paint(box) {
      const [row] = useFetched({ id: 1 }, { initialData: await applicant() });
      box.innerHTML = row.letter; ${MARKUP}
      box.innerHTML = row.stage;
    }`));
});

test('a call that is seeded with bare text may give it back under any name', () =>
  expectHiring(`import { createEditor } from '@acme/editor';
  export function paint(box) {
    box.innerHTML = createEditor({ initialData: declared() }).html; ${MARKUP}
  }`));

test.each(['a_text', 'error_text', 'raw_content'])(
  'of a row’s inferred columns, its own prose is named before `%s`',
  async (other) => {
    const { findings } = await expectHiring(
      `export const keep = async () =>
        db.query('INSERT INTO parts (${other}, body) VALUES ($1, $1)', [await inferred()]);
      export async function show(box) {
        box.innerHTML = JSON.stringify((await db.query('SELECT * FROM parts')).rows); ${MARKUP}
      }`,
      { 'parts.sql': `CREATE TABLE parts (${other} text, body text);` },
    );
    expect(findings[0].message).toContain('`parts.body`');
  },
);

test('markdown that is rendered twice is reported the first time', async () => {
  const { findings } = await expectHiring(`import { marked } from 'marked';
    export function twice() {
      const html = marked.parse(declared()); ${MARKUP}
      marked.parse(html);
      marked.parse(html + declared()); ${MARKUP}
    }`);
  expect(placesOf(findings)).toEqual(['case.tsx:3', 'case.tsx:5']);
});
