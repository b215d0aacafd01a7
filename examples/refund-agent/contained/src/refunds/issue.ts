import type { Pool } from 'pg';

/**
 * One statement tests the balance, moves it and records the refund. Of two that race, the second
 * waits for the order's row and then sees the new balance.
 *
 * @privileged
 */
export async function issueRefund(
  db: Pool,
  orderId: string,
  amountCents: number,
): Promise<boolean> {
  const { rows } = await db.query(
    `WITH debited AS (
       UPDATE orders SET refunded_cents = refunded_cents + $2
       WHERE id = $1 AND $2 <= total_cents - refunded_cents
       RETURNING id
     )
     INSERT INTO refunds (order_id, amount_cents) SELECT id, $2 FROM debited RETURNING id`,
    [orderId, amountCents],
  );
  return rows.length > 0;
}
