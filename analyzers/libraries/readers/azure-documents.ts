import type { Library } from '../library.js';
import { documentText } from './documents.js';

export default {
  name: 'Azure Form Recognizer',
  packages: ['@azure/ai-form-recognizer'],
  members: {
    'DocumentAnalysisClient().{beginAnalyzeDocument,beginAnalyzeDocumentFromUrl}().pollUntilDone()':
      documentText('the text of a scanned document'),
  },
} satisfies Library;
