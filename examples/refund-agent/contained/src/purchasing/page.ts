import { Untrusted } from 'trustlint/untrusted';
import { pool } from '../services.js';

export async function renderPurchaseOrder(id: string): Promise<string | undefined> {
  const { rows } = await pool.query<{ status: string; notes: string }>(
    'SELECT status, notes FROM purchase_orders WHERE id = $1',
    [id],
  );
  const order = rows[0];
  if (!order) return undefined;

  const notes = new Untrusted(order.notes, 'purchase_orders.notes').forDisplay();
  return `<h1>Purchase order: ${order.status}</h1><blockquote>${notes}</blockquote>`;
}
