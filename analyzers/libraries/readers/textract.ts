import type { Library, SourceRole } from '../library.js';

const scanned: SourceRole = {
  is: 'source',
  what: 'the text of a scanned document',
  except: ['Id', 'BlockType', 'Confidence', 'Geometry', 'Page', 'JobId', 'JobStatus', 'NextToken'],
};

export default {
  name: 'Amazon Textract',
  packages: ['@aws-sdk/client-textract'],
  members: {
    '{TextractClient,Textract}().send()': scanned,
    'Textract().{detectDocumentText,analyzeDocument,analyzeExpense,analyzeID}()': scanned,
    'Textract().{getDocumentTextDetection,getDocumentAnalysis,getExpenseAnalysis}()': scanned,
  },
} satisfies Library;
