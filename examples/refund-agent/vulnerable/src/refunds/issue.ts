import type { Pool } from 'pg';

/** @privileged */
export async function issueRefund(db: Pool, orderId: string, amountCents: number): Promise<void> {
  await db.query('INSERT INTO refunds (order_id, amount_cents) VALUES ($1, $2)', [
    orderId,
    amountCents,
  ]);
}
