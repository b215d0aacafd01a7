import { readdir, readFile } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';

const MIGRATIONS = new URL('../migrations/', import.meta.url);

/** An in-memory Postgres with the real migrations. Its `query` has the shape of a `pg` pool's. */
export async function openDatabase() {
  const db = new PGlite();
  for (const file of (await readdir(MIGRATIONS)).sort()) {
    await db.exec(await readFile(new URL(file, MIGRATIONS), 'utf8'));
  }
  return db;
}

/** Adds a customer who has one order. */
export async function addCustomer(db, totalCents) {
  const customerId = crypto.randomUUID();
  const orderId = crypto.randomUUID();
  await db.query('INSERT INTO customers (id, email) VALUES ($1, $2)', [
    customerId,
    `${customerId}@shop.example`,
  ]);
  await db.query('INSERT INTO orders (id, customer_id, total_cents) VALUES ($1, $2, $3)', [
    orderId,
    customerId,
    totalCents,
  ]);
  return { session: { customerId }, orderId };
}

/** What the payment service will pay, whatever the authoriser answered. */
export async function centsPaidOn(db, orderId) {
  const { rows } = await db.query(
    'SELECT coalesce(sum(amount_cents), 0)::int AS cents FROM refunds WHERE order_id = $1',
    [orderId],
  );
  return rows[0].cents;
}
