import type { Library } from '../library.js';
import { sendsMessageAt } from './mail.js';

export default {
  name: 'Nodemailer',
  packages: ['nodemailer', '@nestjs-modules/mailer'],
  aliases: { $mailer: ['()', '{createTransport,Transporter,MailerService}()'] },
  members: {
    '$mailer.sendMail()': sendsMessageAt('0', '0.envelope'),
  },
} satisfies Library;
