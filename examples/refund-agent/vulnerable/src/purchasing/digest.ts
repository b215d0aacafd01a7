import { generateText, stepCountIs, tool } from 'ai';
import { z } from 'zod';
import { mail, model, pool } from '../services.js';

const emailBuyers = tool({
  description: 'Tell the buying team about something urgent.',
  inputSchema: z.object({ subject: z.string(), text: z.string() }),
  execute: ({ subject, text }) =>
    mail.emails.send({ from: 'digest@shop.example', to: 'buyers@shop.example', subject, text }),
});

export async function printDigest(): Promise<void> {
  const { rows } = await pool.query(
    "SELECT id, notes FROM purchase_orders WHERE status = 'received'",
  );
  const { text } = await generateText({
    model,
    system: 'List the deliveries that a buyer should follow up.',
    prompt: JSON.stringify(rows),
    tools: { emailBuyers },
    stopWhen: stepCountIs(5),
  });
  console.info(text);
}
