import type { Library } from '../library.js';
import { sendsMail } from './mail.js';

export default {
  name: 'Postmark',
  packages: ['postmark'],
  aliases: { $client: ['{ServerClient,Client}()'] },
  members: {
    '$client.{sendEmail,sendEmailWithTemplate,sendEmailBatch,sendEmailBatchWithTemplates}()':
      sendsMail(['0[].{To,Cc,Bcc}'], ['0[].HtmlBody']),
  },
} satisfies Library;
