import { mail, pool } from '../services.js';

export async function sendConfirmation(customerId: string, amountCents: number): Promise<void> {
  const { rows } = await pool.query<{ email: string }>(
    'SELECT email FROM customers WHERE id = $1',
    [customerId],
  );
  const customer = rows[0];
  if (!customer) return;

  const { error } = await mail.emails.send({
    from: 'refunds@shop.example',
    to: customer.email,
    subject: 'Your refund is on its way',
    text: `We are returning $${(amountCents / 100).toFixed(2)} to your card.`,
  });
  if (error) console.error('The confirmation was not sent.', error);
}
