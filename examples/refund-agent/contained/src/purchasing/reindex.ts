import { pool, search } from '../services.js';

export async function reindex(): Promise<void> {
  const { rows } = await pool.query<{ id: string; notes: string; notes_trust: string }>(
    'SELECT id, notes, notes_trust FROM purchase_orders',
  );
  for (const row of rows) {
    const document = { text: row.notes, trust: row.notes_trust };
    await search.index({ index: 'purchase-orders', id: row.id, document });
  }
}
