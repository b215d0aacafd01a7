import { mail } from '../services.js';

export async function sendConfirmation(email: string, amountCents: number): Promise<void> {
  const { error } = await mail.emails.send({
    from: 'refunds@shop.example',
    to: email,
    subject: 'Your refund is on its way',
    text: `We are returning $${(amountCents / 100).toFixed(2)} to your card.`,
  });
  if (error) console.error('The confirmation was not sent.', error);
}
