import type { Library } from '../library.js';
import { rendersMarkdown } from './renderers.js';

export default {
  name: 'marked',
  packages: ['marked', 'snarkdown'],
  aliases: { $marked: ['', 'marked', 'Marked()', '$marked.{use,setOptions}()'] },
  members: {
    '()': rendersMarkdown('0'),
    'marked()': rendersMarkdown('0'),
    '$marked.{parse,parseInline}()': rendersMarkdown('0'),
  },
} satisfies Library;
