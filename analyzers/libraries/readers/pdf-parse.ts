import type { Library } from '../library.js';
import { PDF_TEXT } from './documents.js';

export default {
  name: 'pdf-parse',
  packages: ['pdf-parse', 'pdf-parse-fork', '@cyber2024/pdf-parse-fixed'],
  members: {
    '()': PDF_TEXT,
    'pdf()': PDF_TEXT,
    'PDFParse().{getText,getInfo,getTable}()': PDF_TEXT,
  },
} satisfies Library;
