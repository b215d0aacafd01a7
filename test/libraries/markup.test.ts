import { markup } from '../../analyzers/libraries/markup/index.js';
import { describeModels } from './library-cases.js';

/** `render` is one fault when its `text` is untrusted, even if its result is then shown. */
function renders(imports, render) {
  return `
    ${imports}
    export async function hostile(box) {
      const text = letter();
      const shown = ${render}; // expect: no-untrusted-markup
      ${render.startsWith('<') ? 'return shown;' : 'box.innerHTML = shown;'}
    }
    export async function harmless() {
      const text = 'Welcome';
      return ${render};
    }`;
}

/** `encode` makes its `text` safe as HTML, and not as markdown. */
function encodes(imports, encode) {
  return `
    import Markdown from 'react-markdown';
    ${imports}
    export function show(box) {
      const text = letter();
      box.innerHTML = ${encode};
      return <Markdown>{${encode}}</Markdown>; // expect: no-untrusted-markup
    }`;
}

describeModels(markup, {
  'React markdown components: react-markdown': renders(
    "import Markdown from 'react-markdown';",
    '<Markdown>{text}</Markdown>',
  ),
  'React markdown components: streamdown': renders(
    "import { Streamdown } from 'streamdown';",
    '<Streamdown children={text} />',
  ),
  marked: renders("import { marked } from 'marked';", 'marked.parse(text)'),
  'markdown-it': renders(
    "import MarkdownIt from 'markdown-it';",
    'new MarkdownIt().use(plugin).render(text)',
  ),
  Showdown: renders("import showdown from 'showdown';", 'new showdown.Converter().makeHtml(text)'),
  'remark and unified': renders(
    "import { remark } from 'remark'; import html from 'remark-html';",
    'String(await remark().use(html).process(text))',
  ),
  'remark and unified: without a renderer': `
    import { remark } from 'remark';
    import strip from 'strip-markdown';
    export async function show(box) {
      const stripped = String(await remark().use(strip).process(letter()));
      box.textContent = stripped;
    }`,
  'Template engines': `
    import ejs from 'ejs';
    import Handlebars from 'handlebars';
    export function show(box, unseen) {
      const text = letter();
      box.innerHTML = Handlebars.compile('<p>{{text}}</p>')({ text });
      box.innerHTML = Handlebars.compile('<p>{{{text}}}</p>')({ text }); // expect: no-untrusted-markup
      box.innerHTML = Handlebars.compile(unseen)({ text }); // expect: no-untrusted-markup
      box.innerHTML = ejs.render('<p><%= text %></p>', { text });
      box.innerHTML = ejs.render('<p><%- text %></p>', { text }); // expect: no-untrusted-markup
    }`,
  jQuery: renders("import $ from 'jquery';", "$('#box').html(text)"),
  MDX: renders("import { MDXRemote } from 'next-mdx-remote/rsc';", '<MDXRemote source={text} />'),
  'html-react-parser': renders("import parse from 'html-react-parser';", 'parse(text)'),
  Tiptap: renders(
    "import { useEditor } from '@tiptap/react';",
    'useEditor({}).chain().focus().setContent(text).run()',
  ),
  DOMPurify: encodes("import DOMPurify from 'isomorphic-dompurify';", 'DOMPurify.sanitize(text)'),
  'HTML sanitisers: sanitize-html': encodes("import clean from 'sanitize-html';", 'clean(text)'),
  'HTML escapers: he': encodes("import he from 'he';", 'he.encode(text)'),
});
