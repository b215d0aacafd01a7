import type { Library } from '../library.js';
import { mailText } from './documents.js';

export default {
  name: 'mailparser',
  packages: ['mailparser'],
  members: {
    'simpleParser()': mailText(),
    'MailParser()': mailText(),
    'ParsedMail()': mailText(),
  },
} satisfies Library;
