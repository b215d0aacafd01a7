import type { Library } from '../library.js';
import { sendsMessageAt } from './mail.js';

export default {
  name: 'Mailgun',
  packages: ['mailgun.js'],
  members: { '().client().messages.create()': sendsMessageAt('1') },
} satisfies Library;
