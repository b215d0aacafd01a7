import type { Library } from '../library.js';
import dompurify from './dompurify.js';
import htmlEscapers from './html-escapers.js';
import htmlReactParser from './html-react-parser.js';
import htmlSanitisers from './html-sanitisers.js';
import jquery from './jquery.js';
import markdownIt from './markdown-it.js';
import marked from './marked.js';
import mdx from './mdx.js';
import reactMarkdown from './react-markdown.js';
import remark from './remark.js';
import showdown from './showdown.js';
import templates from './templates.js';
import tiptap from './tiptap.js';

export const markup: Library[] = [
  dompurify,
  htmlEscapers,
  htmlReactParser,
  htmlSanitisers,
  jquery,
  markdownIt,
  marked,
  mdx,
  reactMarkdown,
  remark,
  showdown,
  templates,
  tiptap,
];
