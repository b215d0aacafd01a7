import type { Library } from '../library.js';
import { sendsMessageAt } from './mail.js';

export default {
  name: 'Mailgun',
  packages: ['mailgun.js', 'mailgun-js'],
  members: {
    '().client().messages.create()': sendsMessageAt('1'),
    '().messages().send()': sendsMessageAt('0'),
  },
} satisfies Library;
