import type { Library } from '../library.js';
import { documentText } from './documents.js';

const driveFile = documentText('the content of a drive file');
const scan = documentText('text read from an image');

export default {
  name: 'Google Drive, Vision and Document AI',
  packages: [
    'googleapis',
    '@googleapis/drive',
    '@googleapis/docs',
    '@google-cloud/vision',
    '@google-cloud/documentai',
  ],
  aliases: {
    $drive: ['google.drive()', 'drive()', 'drive_v3.Drive()'],
    $docs: ['google.docs()', 'docs()', 'docs_v1.Docs()'],
    $cloud: ['', 'v1'],
  },
  members: {
    '$drive.files.export()': driveFile,
    '$drive.files.get()': { ...driveFile, when: { at: '0.alt', equals: ['media'] } },
    '$docs.documents.get()': driveFile,
    '$cloud.ImageAnnotatorClient().{textDetection,documentTextDetection}()': scan,
    '$cloud.DocumentProcessorServiceClient().processDocument()': scan,
  },
} satisfies Library;
