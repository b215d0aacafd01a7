import type { Library } from '../library.js';
import { PDF_TEXT } from './documents.js';

export default {
  name: 'PDF.js',
  packages: ['pdfjs-dist'],
  aliases: {
    $document: ['getDocument().promise', 'PDFDocumentProxy()'],
    $page: ['$document.getPage()', 'PDFPageProxy()'],
  },
  members: {
    '$document.{getMetadata,getOutline,getFieldObjects}()': PDF_TEXT,
    '$page.{getTextContent,streamTextContent,getAnnotations}()': PDF_TEXT,
  },
} satisfies Library;
