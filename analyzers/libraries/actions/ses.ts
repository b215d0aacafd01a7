import type { Library, Role, Selector } from '../library.js';
import { sendsMail } from './mail.js';

function sends(input: Selector): Role[] {
  return sendsMail(
    [`${input}.{Destination,Destinations}`],
    [`${input}.Message.Body.Html.Data`, `${input}.Content.Simple.Body.Html.Data`],
  );
}

const command = '0.{SendEmailCommand,SendTemplatedEmailCommand,SendRawEmailCommand}().0';

export default {
  name: 'Amazon SES',
  packages: ['@aws-sdk/client-ses', '@aws-sdk/client-sesv2', 'aws-sdk'],
  aliases: { $command: ['{SendEmailCommand,SendTemplatedEmailCommand,SendRawEmailCommand}()'] },
  members: {
    '{SESClient,SESv2Client}().send()': sends(command).map((role) => ({
      ...role,
      when: { at: command },
    })),
    '{SES,SESv2,SESV2}().{sendEmail,sendTemplatedEmail,sendRawEmail}()': sends('0'),
  },
} satisfies Library;
