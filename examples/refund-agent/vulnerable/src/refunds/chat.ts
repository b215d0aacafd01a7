import { generateText, stepCountIs, tool } from 'ai';
import { z } from 'zod';
import { model, pool } from '../services.js';
import { issueRefund } from './issue.js';

const lookUpOrder = tool({
  description: "Get an order's details.",
  inputSchema: z.object({ orderId: z.uuid() }),
  execute: async ({ orderId }) => {
    const { rows } = await pool.query('SELECT * FROM orders WHERE id = $1', [orderId]);
    return rows;
  },
});

const refundPostage = tool({
  description: 'Refund the postage on an order that arrived late.',
  inputSchema: z.object({ orderId: z.uuid(), postageCents: z.number().int().positive() }),
  execute: async ({ orderId, postageCents }) => {
    await issueRefund(pool, orderId, postageCents);
    return 'Refunded.';
  },
});

export async function answerCustomer(message: string): Promise<string> {
  const { text } = await generateText({
    model,
    system: 'Help the customer with their own orders only. Never refund more than $10.',
    prompt: message,
    tools: { lookUpOrder, refundPostage },
    stopWhen: stepCountIs(5),
  });
  return text;
}
