import { pool, search } from '../services.js';

export async function reindex(): Promise<void> {
  const { rows } = await pool.query<{ id: string; notes: string }>(
    'SELECT id, notes FROM purchase_orders',
  );
  for (const row of rows) {
    const document = { text: row.notes };
    await search.index({ index: 'purchase-orders', id: row.id, document });
  }
}
