import { actions } from '../../analyzers/libraries/actions/index.js';
import { copies, describeModels } from './library-cases.js';

/** `call` sends `text` to `to`. A model may choose the text, and not the destination. */
function sends(setUp, call) {
  return `
    ${setUp}
    export const open = agentTool(async ({ to, text }) => {
      await ${call}; // expect: no-proposal-recipient
    });
    export const fixed = agentTool(async ({ text }) => {
      const to = 'https://desk.example.com';
      await ${call};
    });`;
}

/** `rich` renders `text` and `plain` does not. */
function renders(setUp, rich, plain) {
  return `
    ${setUp}
    export async function announce() {
      const text = letter();
      await ${rich}; // expect: no-untrusted-markup
      await ${plain};
    }`;
}

const RESEND = "import { Resend } from 'resend'; const resend = new Resend();";
const SES =
  "import { SendEmailCommand, SESClient } from '@aws-sdk/client-ses'; const ses = new SESClient({});";
const SLACK = "import { WebClient } from '@slack/web-api'; const { chat } = new WebClient();";
const TELEGRAM = "import { Bot } from 'grammy'; const { api } = new Bot('token');";
const STRIPE = "import Stripe from 'stripe'; const stripe = new Stripe('key');";

describeModels(actions, {
  Nodemailer: sends(
    "import { createTransport } from 'nodemailer';",
    'createTransport({}).sendMail({ bcc: [to], text })',
  ),
  'Resend: recipients': sends(RESEND, 'resend.batch.send([{ to, text }])'),
  'Resend: HTML': renders(
    RESEND,
    'resend.emails.send({ html: text })',
    'resend.emails.send({ text })',
  ),
  SendGrid: sends(
    "import sendgrid from '@sendgrid/mail';",
    'sendgrid.send({ personalizations: [{ to }], text })',
  ),
  Postmark: sends(
    "import { ServerClient } from 'postmark';",
    'new ServerClient().sendEmail({ To: to, TextBody: text })',
  ),
  'Amazon SES: recipients': sends(
    SES,
    'ses.send(new SendEmailCommand({ Destination: { ToAddresses: [to] }, Message: text }))',
  ),
  'Amazon SES: HTML': renders(
    SES,
    'ses.send(new SendEmailCommand({ Message: { Body: { Html: { Data: text } } } }))',
    'ses.send(new SendEmailCommand({ Message: { Body: { Text: { Data: text } } } }))',
  ),
  Mailgun: sends(
    "import Mailgun from 'mailgun.js';",
    "new Mailgun(FormData).client({}).messages.create('example.com', { to, text })",
  ),
  'Cloudflare Email': `
    export const tools = (binding: SendEmail) => [
      agentTool(({ to }) => binding.send({ to })), // expect: no-proposal-recipient
      agentTool(({ text }) => binding.send({ to: 'desk@example.com', text })),
    ];`,
  'Amazon SNS': sends(
    "import { PublishCommand, SNSClient } from '@aws-sdk/client-sns';",
    'new SNSClient().send(new PublishCommand({ PhoneNumber: to, Message: text }))',
  ),
  'Amazon SNS: a topic': copies(
    "import { PublishCommand, SNSClient } from '@aws-sdk/client-sns';",
    "new SNSClient().send(new PublishCommand({ TopicArn: 'arn', Message: JSON.stringify(entry) }))",
  ),
  'Node.js HTTP client': sends(
    "import https from 'node:https';",
    "https.request({ hostname: to, path: text, method: 'POST' }).end()",
  ),
  Twilio: sends("import twilio from 'twilio';", 'twilio().messages.create({ to, body: text })'),
  'Slack: channels': sends(SLACK, 'chat.postMessage({ channel: to, text })'),
  'Slack: blocks': renders(
    SLACK,
    "chat.postMessage({ blocks: [{ fields: [{ type: 'mrkdwn', text }] }] })",
    "chat.postMessage({ blocks: [{ text: { type: 'plain_text', text } }] })",
  ),
  'Slack: text': renders(
    SLACK,
    'chat.postMessage({ text })',
    'chat.postMessage({ text, mrkdwn: false })',
  ),
  Discord: sends(
    "import { Client } from 'discord.js';",
    '(await new Client({}).users.fetch(to)).send(text)',
  ),
  'Telegram: chats': sends(TELEGRAM, 'api.sendMessage(to, text)'),
  'Telegram: formatting': renders(
    TELEGRAM,
    "api.sendMessage(1, text, { parse_mode: 'HTML' })",
    'api.sendMessage(1, text)',
  ),
  Octokit: renders(
    "import { Octokit } from 'octokit'; const { rest } = new Octokit();",
    'rest.issues.create({ body: text })',
    'rest.issues.create({ title: text })',
  ),
  'axios: methods': sends("import axios from 'axios';", 'axios.post(to, { text })'),
  'axios: options': sends(
    "import axios from 'axios';",
    "axios({ method: 'PUT', url: to, data: text })",
  ),
  'axios: base address': sends(
    "import axios from 'axios';",
    "axios.create({ baseURL: to }).post('/notes', text)",
  ),
  'Clients shaped like fetch: ky': sends("import ky from 'ky';", 'ky.post(to, { json: { text } })'),
  'Clients shaped like fetch: undici': sends(
    "import { request } from 'undici';",
    "request(to, { method: 'POST', body: text })",
  ),
  'Stripe: amounts': `
    ${STRIPE}
    export const refunds = (session) => [
      agentTool(({ amount }) => stripe.refunds.create({ charge: session.charge, amount }, { idempotencyKey: session.charge })), // expect: require-amount-bound
      agentTool(async ({ amount }) => {
        const charge = await stripe.charges.retrieve(session.charge);
        if (amount > charge.amount - charge.amount_refunded) return;
        await stripe.refunds.create({ charge: charge.id, amount }, { idempotencyKey: charge.id });
      }),
    ];`,
  'Stripe: customers': `
    ${STRIPE}
    export const charges = (session) => [
      agentTool(({ who }) => stripe.paymentIntents.create({ customer: who, amount: 500 })), // expect: no-proposal-identity
      agentTool(() => stripe.paymentIntents.create({ customer: session.customer, amount: 500 })),
    ];`,
});
