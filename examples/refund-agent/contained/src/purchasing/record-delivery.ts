import { generateText, Output } from 'ai';
import type { Untrusted } from 'trustlint/untrusted';
import { z } from 'zod';
import { model, pool } from '../services.js';

export async function recordDelivery(
  id: string,
  deliveryNote: Untrusted,
  clerkRemark: string,
): Promise<void> {
  const { output } = await generateText({
    model,
    system: "Copy out the supplier's comments from this delivery note.",
    prompt: deliveryNote.forModelContextWithoutTools(),
    output: Output.object({ schema: z.object({ comments: z.string().max(500) }) }),
  });
  await pool.query(
    `UPDATE purchase_orders
     SET status = 'received', notes = $2, notes_trust = 'untrusted', clerk_remark = $3
     WHERE id = $1`,
    [id, output.comments, clerkRemark],
  );
}
