import type { Library } from '../library.js';
import { sendsMessageAt } from './mail.js';

export default {
  name: 'SendGrid',
  packages: ['@sendgrid/mail'],
  aliases: { $client: ['', 'MailService()'] },
  members: {
    '$client.{send,sendMultiple}()': sendsMessageAt('0[]', '0[].personalizations.*'),
  },
} satisfies Library;
