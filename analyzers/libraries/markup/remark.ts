import type { Library } from '../library.js';
import { rendersMarkdown } from './renderers.js';

export default {
  name: 'remark and unified',
  packages: ['remark', 'unified', 'micromark'],
  aliases: { $processor: ['{remark,unified}()', '$processor.{use,data,freeze}()'] },
  members: {
    '$processor.{process,processSync}()': rendersMarkdown('0'),
    'micromark()': rendersMarkdown('0'),
  },
} satisfies Library;
