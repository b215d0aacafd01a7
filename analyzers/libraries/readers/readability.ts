import type { Library } from '../library.js';
import { WEB_TEXT } from './documents.js';

export default {
  name: 'Article extractors',
  packages: ['@mozilla/readability', '@extractus/article-extractor'],
  members: {
    'Readability().parse()': WEB_TEXT,
    '{extract,extractFromHtml}()': WEB_TEXT,
  },
} satisfies Library;
