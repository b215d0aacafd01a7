import type { Library } from '../library.js';
import { PDF_TEXT } from './documents.js';

export default {
  name: 'pdf2json',
  packages: ['pdf2json'],
  // The parser hands its text to listeners as well as returning it.
  members: { '()': PDF_TEXT, 'PDFParser()': PDF_TEXT },
} satisfies Library;
