import { generateText } from 'ai';
import { model, pool } from '../services.js';

export async function printDigest(): Promise<void> {
  const { rows } = await pool.query(
    "SELECT id, notes FROM purchase_orders WHERE status = 'received'",
  );
  const { text } = await generateText({
    model,
    system: 'List the deliveries that a buyer should follow up.',
    prompt: JSON.stringify(rows),
  });
  console.info(text);
}
