import type { Library } from '../library.js';
import { documentText } from './documents.js';

export default {
  name: 'mammoth',
  packages: ['mammoth'],
  members: {
    '{extractRawText,convertToHtml,convertToMarkdown,convert}()': documentText(
      'the text of a Word document',
    ),
  },
} satisfies Library;
