import type { Library } from '../library.js';
import { PDF_TEXT } from './documents.js';

export default {
  name: 'unpdf',
  packages: ['unpdf'],
  members: {
    '{extractText,extractTextItems,extractLinks,getMeta}()': PDF_TEXT,
    '{extractFormFields,extractLinkItems,extractOutline,extractAttachments}()': PDF_TEXT,
    'getDocumentProxy().getPage().getTextContent()': PDF_TEXT,
  },
} satisfies Library;
