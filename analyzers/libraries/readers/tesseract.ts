import type { Library } from '../library.js';
import { documentText } from './documents.js';

const recognised = documentText('text read from an image');

export default {
  name: 'Tesseract.js',
  packages: ['tesseract.js'],
  members: {
    'recognize()': recognised,
    '{createWorker,Worker}().recognize()': recognised,
    '{createScheduler,Scheduler}().addJob()': recognised,
  },
} satisfies Library;
