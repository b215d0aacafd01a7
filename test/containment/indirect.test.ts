import { expect, test } from 'vitest';
import { expectMarked } from '../support/marked.js';

const SET_UP = `
  import { generateObject, generateText, tool } from 'ai';
  import { Pool } from 'pg';
  import { z } from 'zod';
  const pool = new Pool();
  const byId = (execute) => tool({ inputSchema: z.object({ id: z.string() }), execute });`;

function expectCode(code) {
  return expectMarked({
    'schema.sql': 'CREATE TABLE leases (id text PRIMARY KEY, user_id text, state text);',
    'app.ts': SET_UP + code,
  });
}

test('EXISTS shows that a row is the caller’s, and the one row of a count does not', () =>
  expectCode(`
    export const checked = (session) => byId(async ({ id }) => {
      const sql = 'SELECT EXISTS (SELECT 1 FROM leases WHERE id = $1 AND user_id = $2) AS mine';
      const { rows } = await pool.query(sql, [id, session.userId]);
      if (rows[0].mine) await pool.query('DELETE FROM leases WHERE id = $1', [id]);
    });
    export const miscounted = (session) => byId(async ({ id }) => {
      const sql = 'SELECT count(*) FROM leases WHERE id = $1 AND user_id = $2';
      const { rows } = await pool.query(sql, [id, session.userId]);
      if (rows.length === 0) return;
      await pool.query('DELETE FROM leases WHERE id = $1', [id]); // expect: require-ownership-check
    });`));

test('a row that saves itself is acted on', () =>
  expectCode(`
    import mongoose from 'mongoose';
    const Pet = mongoose.model('Pet', new mongoose.Schema({ ownerId: String, state: String }));
    export const open = byId(async ({ id }) => {
      const pet = await Pet.findById(id);
      pet.state = 'adopted';
      await pet.save(); // expect: require-ownership-check
    });
    export const checked = (session) => byId(async ({ id }) => {
      const pet = await Pet.findById(id);
      if (pet.ownerId === session.userId) await pet.save();
    });`));

test('a role in structured output is a claim even when it only opens the way', () =>
  expectCode(`
    export async function endAll(session, prompt) {
      const schema = z.object({ role: z.enum(['tenant', 'admin']) });
      const { object } = await generateObject({ schema, prompt });
      if (object.role !== 'admin') return; // expect: no-proposal-identity
      await pool.query("UPDATE leases SET state = 'ended' WHERE user_id = $1", [session.userId]);
    }`));

test('a finding sits at the test that relies on a helper’s verdict', async () => {
  const { findings } = await expectCode(`
    async function seemsFair() {
      return (await generateText({ prompt: 'Fair?' })).text === 'yes';
    }
    export async function authoriseEnd(session, proposal) {
      const isFair = await seemsFair();
      if (!isFair) return; // expect: no-untrusted-decision
      const sql = 'DELETE FROM leases WHERE id = $1 AND user_id = $2';
      await pool.query(sql, [proposal.id, session.userId]);
    }`);
  expect(findings.map(({ line }) => line)).toEqual([12]);
});
