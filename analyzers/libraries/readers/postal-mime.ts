import type { Library } from '../library.js';
import { mailText } from './documents.js';

export default {
  name: 'postal-mime',
  packages: ['postal-mime'],
  members: {
    'parse()': mailText(),
    '().parse()': mailText(),
  },
} satisfies Library;
