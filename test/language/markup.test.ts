import { expect, test } from 'vitest';
import { expectMarked } from '../support/marked.js';

const FINDING = '// expect: no-untrusted-markup';
const READ = `/** @untrusted */\ndeclare function unseen(): string;
  /** @untrusted */\nconst read = (): string => unseen();`;

const ENTITIES = `{ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }`;
const CHAIN = `text.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;')`;

function escaping(body, marker = '') {
  return expectMarked({
    'page.ts': `${READ}
      function encode(text) { ${body} }
      export function show(box) {
        box.innerHTML = '<p>' + encode(read()) + '</p>'; ${marker}
      }`,
  });
}

test.for([
  ['a chain', `return ${CHAIN};`],
  [
    'replaceAll',
    `return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');`,
  ],
  [
    'split and join',
    `return text.split('&').join('&amp;').split('<').join('&lt;').split('>').join('&gt;');`,
  ],
  [
    'a table',
    `const table = ${ENTITIES}; return String(text).replace(/[&<>"]/g, (it) => table[it]);`,
  ],
  [
    'a table with a fallback',
    `const table = ${ENTITIES}; return text.replace(/[&<>"]/g, (it) => table[it] ?? it);`,
  ],
  ['character codes', 'return text.replace(/[&<>]/g, (it) => `&#${it.charCodeAt(0)};`);'],
  [
    'a switch',
    `return text.replace(/&|<|>/g, (it) => {
      switch (it) { case '&': return '&amp;'; case '<': return '&lt;'; case '>': return '&gt;'; default: return it; }
    });`,
  ],
  [
    'a loop over pairs',
    `for (const [from, to] of Object.entries(${ENTITIES})) text = text.replaceAll(from, to); return text;`,
  ],
  ['a guard for empty text', `if (!text) return text; return ${CHAIN};`],
])('an escaper written with %s', ([, body]) => escaping(body));

test.for([
  ['only the first of each', `return ${CHAIN.replaceAll('/g', '/')};`],
  ['only quotes', `return text.replace(/"/g, '&quot;');`],
  ['only script tags', `return text.replace(/<script>/g, '');`],
  ['on one path', `return text.length > 9 ? text : ${CHAIN};`],
  ['and drops the result', `${CHAIN}; return text;`],
  ['and then undoes it', `return ${CHAIN}.replace(/&lt;/g, '<');`],
])('no escaper: it escapes %s', ([, body]) => escaping(body, FINDING));

test('DOM sinks', () =>
  expectMarked({
    'page.ts': `${READ}
      export function show(box, frame) {
        box.innerHTML = read(); ${FINDING}
        box.innerHTML += read(); ${FINDING}
        box['outerHTML'] = read(); ${FINDING}
        frame.srcdoc = read(); ${FINDING}
        Object.assign(box, { innerHTML: read() }); ${FINDING}
        document.body.insertAdjacentHTML('beforeend', read()); ${FINDING}
        document.createRange().createContextualFragment(read()); ${FINDING}
        document.write(read()); ${FINDING}
        box.textContent = read();
        box.append(read());
        box.insertAdjacentText('beforeend', read());
        box.innerHTML = String(read().length);
      }`,
  }));

test.for([
  ['a prop', `const Raw = ({ html }) => RAW;`, `<Raw html={VALUE} other={OTHER} />`],
  ['spread props', `const Raw = ({ html }) => RAW;`, `<Raw {...{ html: VALUE, other: OTHER }} />`],
  ['children', `const Raw = ({ children: html }) => RAW;`, `<Raw other={OTHER}>{VALUE}</Raw>`],
  [
    'a render prop',
    `const With = ({ a, children }) => children(a);`,
    `<With a={VALUE} b={OTHER}>{(html) => RAW}</With>`,
  ],
  [
    'two components',
    `const Raw = ({ html }) => RAW; const Card = ({ other, ...rest }) => <Raw {...rest} />;`,
    `<Card html={VALUE} other={OTHER} />`,
  ],
  [
    'a class',
    `class Raw extends Component { render() { const { html } = this.props; return RAW; } }`,
    `<Raw html={VALUE} other={OTHER} />`,
  ],
  ['memo', `const Raw = memo(({ html }) => RAW);`, `<Raw html={VALUE} other={OTHER} />`],
  [
    'a member tag',
    `const ui = { Raw: ({ html }) => RAW };`,
    `<ui.Raw html={VALUE} other={OTHER} />`,
  ],
  ['a list', '', `<ul title={OTHER}>{[VALUE].map((html) => RAW)}</ul>`],
])('JSX carries text through %s', async ([, components, element]) => {
  const page = (value, other, marker) => ({
    'page.tsx': `import { Component, memo } from 'react';
      ${READ}
      ${components} export const Page = () => ${element}; ${marker}`
      .replaceAll('RAW', '<p dangerouslySetInnerHTML={{ __html: html }} />')
      .replace('VALUE', value)
      .replace('OTHER', other),
  });
  await expectMarked(page('read()', `'a'`, FINDING));
  await expectMarked(page(`'a'`, 'read()', ''));
});

test('children that a component spreads onto an element are on the screen', () =>
  expectMarked({
    'schema.sql': 'CREATE TABLE posts (title text, title_trust text);',
    'page.tsx': `
      import { Pool } from 'pg';
      const Heading = ({ level, ...props }) => <h1 {...props} />;
      export async function Page() {
        const { rows } = await new Pool().query('SELECT title FROM posts');
        return <Heading>{rows[0].title}</Heading>; // sink: posts.title screen
      }`,
  }));

test('a component that shows a tool call is not a tool', async () => {
  const { coverage } = await expectMarked({
    'page.tsx': `
      import { generateText } from 'ai';
      const Call = ({ name }) => (name === 'chart' ? <canvas /> : <pre />);
      export async function Page() {
        const { toolCalls } = await generateText({ tools: { chart: { description: 'Draws' } } });
        return <Call name={toolCalls[0].toolName} />;
      }`,
  });
  expect(coverage.tools).toBe(0);
});

test('a reader gives its text to a callback, and not with the error', () =>
  expectMarked({
    'page.ts': `
      import { simpleParser } from 'mailparser';
      export const show = (raw, box) => simpleParser(raw, (error, mail) => {
        box.innerHTML = error.message;
        box.innerHTML = mail.subject; ${FINDING}
      });`,
  }));

test('a class component’s props are what their type declares', () =>
  expectMarked({
    'page.tsx': `
      import { Component } from 'react';
      interface Props { title: string; /** @untrusted */ body: string }
      export class Page extends Component<Props> {
        render() {
          return [
            <p dangerouslySetInnerHTML={{ __html: this.props.title }} />,
            <p dangerouslySetInnerHTML={{ __html: this.props.body }} />, ${FINDING}
          ];
        }
      }`,
  }));
