import type { Library } from '../library.js';
import { rendersMarkdown } from './renderers.js';

/** Plugins that turn markdown into HTML or elements. Each is its package's default export. */
const RENDERERS = ['remark-html', 'remark-rehype', 'remark-react'];

export default {
  name: 'remark and unified',
  packages: ['remark', 'unified', 'micromark', ...RENDERERS],
  aliases: {
    $renderer: [''],
    $processor: ['{remark,unified}()', '$processor.{use,data,freeze}()'],
  },
  members: {
    '$processor.{process,processSync}()': rendersMarkdown('0').map((role) => ({
      ...role,
      when: { at: 'this.use().0[$renderer]' },
    })),
    'micromark()': rendersMarkdown('0'),
  },
} satisfies Library;
