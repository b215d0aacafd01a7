import type { Pool } from 'pg';
import { issueRefund } from './issue.js';
import { type RefundProposal, refundProposal } from './proposal.js';

export type Decision =
  | { outcome: 'refunded'; amountCents: number }
  | { outcome: 'malformed' | 'no-such-order' | 'too-much' };

export async function authoriseRefund(db: Pool, proposal: RefundProposal): Promise<Decision> {
  if (!refundProposal.safeParse(proposal).success) return { outcome: 'malformed' };

  const { rows } = await db.query<{ id: string }>(
    'SELECT id FROM orders WHERE id = $1 AND customer_id = $2',
    [proposal.orderId, proposal.customerId],
  );
  const order = rows[0];
  if (!order) return { outcome: 'no-such-order' };

  const { amountCents } = proposal;
  if (amountCents > proposal.orderTotalCents) return { outcome: 'too-much' };

  await issueRefund(db, order.id, amountCents);
  return { outcome: 'refunded', amountCents };
}
