import type { Library } from '../library.js';
import { rendersMarkdown } from './renderers.js';

export default {
  name: 'markdown-it',
  packages: ['markdown-it', 'remarkable'],
  aliases: { $parser: ['()', 'Remarkable()', '$parser.{use,set,enable,disable}()'] },
  members: { '$parser.{render,renderInline}()': rendersMarkdown('0') },
} satisfies Library;
