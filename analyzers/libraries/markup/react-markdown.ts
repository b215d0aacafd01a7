import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

const renders = sink('markdown', '0.children');

export default {
  name: 'React markdown components',
  packages: ['react-markdown', 'streamdown', 'markdown-to-jsx'],
  members: {
    '()': renders,
    '{Markdown,MarkdownAsync,MarkdownHooks,Streamdown}()': renders,
    'compiler()': sink('markdown', '0'),
  },
} satisfies Library;
