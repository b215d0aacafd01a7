import { describe } from 'vitest';
import { gives } from './shop.js';

const mail = (to) => `
  await resend.emails.send({ from: 'shop@example.com', to: ${to}, subject: 'Hello', text: input.text });`;
const mailsAfter = (check) => `${check}${mail('input.to')}`;
const POST = `await fetch(input.url, { method: 'POST', body: '{}' });`;

describe('a destination from the model', () => {
  gives(['no-proposal-recipient'], {
    'gets mail': mail('input.to'),
    'is one of several': mail('[session.email, ...input.others]'),
    'is a blind copy': `await resend.emails.send({ to: session.email, bcc: input.copy });`,
    'has a display name': mail('`Customer <${input.address}>`'),
    'falls back to the one on file': mail('input.to ?? session.email'),
    'is tidied': mail('input.to.trim().toLowerCase()'),
    'gets a text message': `await sms.messages.create({ to: \`whatsapp:\${input.phone}\`, body: 'Hi' });`,
    'gets money': `
      await stripe.transfers.create({ destination: input.account, amount: 100 }, { idempotencyKey: session.userId });`,
    'gets a request': POST,
    'is read from': `return (await fetch(input.url)).status;`,
    'is the host of a request': 'await axios.post(`https://${input.host}/hook`, {});',
    'can end the host': 'await axios.post(`https://shop.example${input.path}`, {});',
    'is given to a package': `await vendor.sendInvoice({ email: input.email });`,
    'is given to a package by position': `await vendor.sendSms(input.phoneNumber, 'Hi');`,
    'is stored for later payouts': `
      await prisma.customer.update({ where: { id: session.customerId }, data: { iban: input.iban } });`,
    'is checked for its form': mailsAfter(`if (!/^\\S+@\\S+$/.test(input.to)) return;`),
    'is checked for an at sign': mailsAfter(`if (!input.to.includes('@')) return;`),
    'is checked against a deny-list': mailsAfter(
      `if (['a@example.com'].includes(input.to)) return;`,
    ),
    'is checked against the model’s own list': mailsAfter(
      `if (!input.allowed.includes(input.to)) return;`,
    ),
    'is checked, but its copy is not': `
      if (input.to !== session.email) return;
      await resend.emails.send({ to: input.to, cc: input.cc });`,
    'is checked for its scheme': `if (!input.url.startsWith('https://')) return;${POST}`,
    'is looked up, and used either way': mailsAfter(`
      await prisma.contact.findFirst({ where: { email: input.to, customerId: session.customerId } });`),
  });
});

describe('a destination that is trusted', () => {
  gives([], {
    'is the session’s': mail('session.user.email'),
    'is on a record': `
      const contact = await prisma.contact.findFirstOrThrow({
        where: { id: input.contactId, customerId: session.customerId },
      });${mail('contact.email')}`,
    'is picked from a constant table': {
      helpers: `const DESKS = { billing: 'billing@example.com', legal: 'legal@example.com' };`,
      body: mail('DESKS[input.desk]'),
    },
    'is picked from an enum': {
      input: `to: z.enum(['a@example.com', 'b@example.com'])`,
      body: mail('input.to'),
    },
    'equals the session’s': mailsAfter(
      `if (input.to.toLowerCase() !== session.email.toLowerCase()) return;`,
    ),
    'is in a constant set': {
      helpers: `const ALLOWED = new Set(['a@example.com', 'b@example.com']);`,
      body: mailsAfter(`if (!ALLOWED.has(input.to)) return;`),
    },
    'is in a list from the environment': mailsAfter(`
      if (!process.env.ALLOWED.split(',').includes(input.to)) return;`),
    'is in the company’s domain': mailsAfter(`if (!input.to.endsWith('@example.com')) return;`),
    'has an allowed domain': mailsAfter(
      `if (!['example.com'].includes(input.to.split('@')[1])) return;`,
    ),
    'matches the company’s pattern': mailsAfter(
      `if (!/^[\\w.]+@example\\.com$/.test(input.to)) return;`,
    ),
    'is among the caller’s contacts': mailsAfter(`
      const contact = await prisma.contact.findFirst({ where: { email: input.to, customerId: session.customerId } });
      if (!contact) return;`),
    'is filtered by an allow-list': mail('input.to.filter((it) => session.contacts.includes(it))'),
    'is a list that is checked whole': mailsAfter(`
      if (!input.to.every((it) => session.contacts.includes(it))) return;`),
    'is a list with no stranger in it': mailsAfter(`
      const strangers = input.to.filter((it) => !session.contacts.includes(it));
      if (strangers.length > 0) return;`),
    'has an allowed host': `if (new URL(input.url).hostname !== 'hooks.example.com') return;${POST}`,
    'has an allowed prefix': `if (!input.url.startsWith('https://hooks.example.com/')) return;${POST}`,
    'is passed by a guard from a package': `if (!vendor.isAllowedRecipient(input.to)) return;${mail('input.to')}`,
    'leaves the model the path and query':
      'await fetch(`https://shop.example/search/${input.topic}?q=${input.q}`);',
    'has its base in the environment':
      'await fetch(`${process.env.API_URL}/search/${input.topic}`);',
    'waits for a person': { options: 'needsApproval: true,', body: mail('input.to') },
    'is only on a draft': `await vendor.createDraft({ to: input.to });`,
  });
});
