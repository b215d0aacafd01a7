import type { Library } from '../library.js';
import { sendsMessageAt } from './mail.js';

export default {
  name: 'Nodemailer',
  packages: ['nodemailer'],
  members: {
    '{createTransport,Transporter}().sendMail()': sendsMessageAt('0'),
  },
} satisfies Library;
