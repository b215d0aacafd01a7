import type { Library } from '../library.js';
import { sendsMessageAt } from './mail.js';

export default {
  name: 'Resend',
  packages: ['resend'],
  members: {
    'Resend().emails.{send,create}()': sendsMessageAt('0'),
    'Resend().batch.{send,create}()': sendsMessageAt('0.*'),
  },
} satisfies Library;
