import { writeFile } from 'node:fs/promises';
import { pool } from '../services.js';

export async function exportForAccountants(path: string): Promise<void> {
  const { rows } = await pool.query('SELECT id, status, notes FROM purchase_orders');
  await writeFile(path, JSON.stringify(rows));
}
