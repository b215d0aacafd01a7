import type { Library } from '../library.js';
import { rendersMarkdown } from './renderers.js';

export default {
  name: 'Showdown',
  packages: ['showdown'],
  members: { 'Converter().makeHtml()': rendersMarkdown('0') },
} satisfies Library;
