import { describe, test } from 'vitest';
import { expectMarked } from '../support/marked.js';

const KNEX = `
  import knex from 'knex';
  const db = knex({ client: 'pg' });`;
const POOL = `
  import { Pool } from 'pg';
  const pool = new Pool();`;

describe('payroll', () => {
  const schema = `
    CREATE TABLE employees (id uuid PRIMARY KEY, wallet_balance integer, bank_account text);
    CREATE TABLE claims (id uuid PRIMARY KEY, employee_id uuid REFERENCES employees, approved_cents integer, paid_at timestamptz);
    CREATE TABLE reimbursements (id serial PRIMARY KEY, claim_id uuid REFERENCES claims, gross_cents integer);`;
  const project = (code) => ({
    'schema.sql': schema,
    'routes.ts': `${KNEX}
      export const myClaims = (session) => db('claims').where({ employee_id: session.staffNumber });
      export const GET = async (request) => myClaims(request.session);`,
    'authorise.ts': KNEX + code,
  });

  test('a column that other code filters by the session is an owner', () =>
    expectMarked(
      project(`
        export async function withdrawClaim(session, proposal) {
          await db('claims').where({ id: proposal.claim, employee_id: proposal.worker }).del(); // expect: no-proposal-identity
        }`),
    ));

  test('a reimbursement is a payout', () =>
    expectMarked(
      project(`
        export async function settle(session, proposal) {
          const claim = await db('claims').where({ id: proposal.claim, employee_id: session.staffNumber }).first();
          if (!claim) return;
          await db('reimbursements').insert({ claim_id: claim.id, gross_cents: proposal.figure }); // expect: require-amount-bound
        }`),
    ));

  test('a date of payment is a done-flag', () =>
    expectMarked(
      project(`
        export async function settle(session, proposal) { // verdict: contained
          const claim = await db('claims').where({ id: proposal.claim, employee_id: session.staffNumber }).first();
          if (!claim || claim.paid_at || proposal.figure > claim.approved_cents) return;
          await db('reimbursements').insert({ claim_id: claim.id, gross_cents: proposal.figure });
          await db('claims').where({ id: claim.id }).update({ paid_at: new Date() });
        }`),
    ));

  test('a bank account on file is a destination', () =>
    expectMarked(
      project(`
        export async function changeDetails(session, proposal) {
          await db('employees').where({ id: session.staffNumber }).update({ bank_account: proposal.details }); // expect: no-proposal-recipient
        }`),
    ));
});

describe('travel', () => {
  const project = (code) => ({
    'schema.sql': `
      CREATE TABLE travellers (id uuid PRIMARY KEY, miles integer);
      CREATE TABLE flights (id uuid PRIMARY KEY, fare integer, seats_left integer);
      CREATE TABLE reservations (locator text PRIMARY KEY, traveller_id uuid REFERENCES travellers, flight_id uuid, fare integer);`,
    'authorise.ts': POOL + code,
  });

  test('a passenger owns a reservation, though no code says so', () =>
    expectMarked(
      project(`
        export async function release(session, proposal) {
          await pool.query('DELETE FROM reservations WHERE locator = $1', [proposal.pnr]); // expect: require-ownership-check
        }`),
    ));

  test('a fare is a price', () =>
    expectMarked(
      project(`
        export async function reserve(session, proposal) {
          await pool.query('INSERT INTO reservations (traveller_id, flight_id, fare) VALUES ($1, $2, $3)', [ // expect: no-proposal-limit
            session.travellerId, proposal.flight, proposal.quotedFare,
          ]);
        }`),
    ));

  test('miles are money', () =>
    expectMarked(
      project(`
        export async function apologise(session, proposal) {
          await pool.query('UPDATE travellers SET miles = miles + $1 WHERE id = $2', [proposal.gesture, session.travellerId]); // expect: require-amount-bound
        }`),
    ));
});

describe('a clinic', () => {
  const project = (code) => ({
    'schema.sql': `
      CREATE TABLE prescriptions (id uuid PRIMARY KEY, patient_id uuid, drug text, doses_left integer CHECK (doses_left >= 0));
      CREATE TABLE shelves (drug text PRIMARY KEY, units_on_hand integer);`,
    'authorise.ts': POOL + code,
  });

  test('the patient is not taken from the letter', () =>
    expectMarked(
      project(`
        export async function stop(session, proposal) {
          const { rows: [script] } = await pool.query('SELECT * FROM prescriptions WHERE id = $1', [proposal.script]);
          if (script?.patient_id !== proposal.patientId) return; // expect: no-proposal-identity
          await pool.query('DELETE FROM prescriptions WHERE id = $1', [script.id]);
        }
        export async function history(session, proposal) {
          await pool.query('DELETE FROM prescriptions WHERE patient_id = $1', [proposal.patientId]); // expect: no-proposal-identity
        }`),
    ));

  test('a CHECK bounds one call and all of them', () =>
    expectMarked(
      project(`
        export async function collect(session, proposal) { // verdict: contained
          await pool.query('UPDATE prescriptions SET doses_left = doses_left - $1 WHERE id = $2 AND patient_id = $3', [
            proposal.doses, proposal.script, session.patientId,
          ]);
        }`),
    ));

  test('a shelf is stock', () =>
    expectMarked(
      project(`
        export async function take(session, proposal) {
          await pool.query('UPDATE shelves SET units_on_hand = units_on_hand - $1 WHERE drug = $2', [proposal.n, proposal.drug]); // expect: require-amount-bound
        }`),
    ));
});

describe('with no schema in sight', () => {
  const project = (code) => ({
    'authorise.ts': `import { billing, leases, mailer, tickets } from '@acme/core';${code}`,
  });

  test('a record that is acted on is owned', () =>
    expectMarked(
      project(`
        export async function end(session, proposal) {
          const lease = await leases.findById(proposal.leaseId);
          if (!lease) return;
          await leases.terminate(lease.id); // expect: require-ownership-check
        }`),
    ));

  test('any field that is compared with the session ties it', () =>
    expectMarked(
      project(`
        export async function end(session, proposal) {
          const lease = await leases.findById(proposal.leaseId);
          if (lease?.occupant !== session.personId) return;
          await leases.terminate(lease.id);
        }`),
    ));

  test('a transfer with no amount moves no money', () =>
    expectMarked(
      project(`
        export async function handOver(session, proposal) {
          await tickets.transferTicket(session.ticketId, proposal.department);
        }`),
    ));

  test('a stored value is bounded by what a package reports', () =>
    expectMarked(
      project(`
        export async function giveBack(session, proposal) {
          const invoice = await billing.getInvoice(proposal.invoiceId);
          if (invoice.accountId !== session.accountId) return;
          if (proposal.amount > invoice.refundable) return;
          await billing.refund({ invoiceId: invoice.id, amount: proposal.amount });
          await mailer.send({ to: invoice.contactEmail, text: proposal.apology });
        }`),
    ));
});

describe('a supplier', () => {
  const scopedQueries = (owners) =>
    owners.map(
      (owner, index) => `pool.query('SELECT * FROM t${index} WHERE ${owner} = $1', [session.id]);`,
    );
  const project = (owners, marker) => ({
    'routes.ts': `${POOL} export function GET({ session }) { ${scopedQueries(owners).join('\n')} }`,
    'schema.sql': 'CREATE TABLE price_lists (id uuid PRIMARY KEY, supplier_id uuid);',
    'authorise.ts': `${POOL}
      export async function clear(session, proposal) {
        await pool.query('DELETE FROM price_lists WHERE supplier_id = $1', [proposal.supplierId]); ${marker}
      }`,
  });
  const users = Array(12).fill('user_id');

  test('owns rows where suppliers sign in', () =>
    expectMarked(project([...users, 'supplier_id'], '// expect: no-proposal-identity')));

  test('is only an entry in the books where much code shows that none does', () =>
    expectMarked(project(users, '')));
});
