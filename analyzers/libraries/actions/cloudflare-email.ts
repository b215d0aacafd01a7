import type { Library } from '../library.js';
import { sendsMail } from './mail.js';

export default {
  name: 'Cloudflare Email',
  packages: ['globalThis', '@cloudflare/workers-types', 'cloudflare:email'],
  aliases: { $message: ['EmailMessage()'] },
  members: {
    'SendEmail().send()': sendsMail(['0.{to,cc,bcc}', '0.EmailMessage().1'], ['0.html']),
    'ForwardableEmailMessage().forward()': {
      is: 'action',
      what: 'forwards mail',
      recipient: ['0'],
    },
  },
} satisfies Library;
