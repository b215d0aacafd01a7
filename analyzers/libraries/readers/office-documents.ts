import type { Library } from '../library.js';
import { documentText } from './documents.js';

const text = documentText('the text of an office document');

export default {
  name: 'Office document readers',
  packages: ['officeparser', 'word-extractor'],
  members: {
    '{parseOffice,parseOfficeAsync}()': text,
    '().extract()': text,
  },
} satisfies Library;
