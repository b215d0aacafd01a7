import type { Pool } from 'pg';
import { issueRefund } from './issue.js';
import { type RefundProposal, refundProposal } from './proposal.js';

export type Decision =
  | { outcome: 'refunded'; amountCents: number }
  | { outcome: 'malformed' | 'no-such-order' | 'too-much' };

interface Order {
  id: string;
  total_cents: number;
  refunded_cents: number;
}

export async function authoriseRefund(
  db: Pool,
  session: { customerId: string },
  proposal: RefundProposal,
): Promise<Decision> {
  if (!refundProposal.safeParse(proposal).success) return { outcome: 'malformed' };

  const { rows } = await db.query<Order>(
    'SELECT id, total_cents, refunded_cents FROM orders WHERE id = $1 AND customer_id = $2',
    [proposal.orderId, session.customerId],
  );
  const order = rows[0];
  if (!order) return { outcome: 'no-such-order' };

  const { amountCents } = proposal;
  if (amountCents > order.total_cents - order.refunded_cents) return { outcome: 'too-much' };

  const wasIssued = await issueRefund(db, order.id, amountCents);
  return wasIssued ? { outcome: 'refunded', amountCents } : { outcome: 'too-much' };
}
