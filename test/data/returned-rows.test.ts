import { test } from 'vitest';
import { expectTickets } from './tickets.js';

test('a write whose returned row is discarded is not a reader', () =>
  expectTickets({
    'case.ts': `
      import knex from 'knex';
      import { Kysely } from 'kysely';
      import postgres from 'postgres';
      import { Pool } from 'pg';
      import { createClient } from '@supabase/supabase-js';
      export async function run() {
        await new Pool().query("UPDATE tickets SET state = 'shut' RETURNING *");
        await new Pool().query("DELETE FROM tickets WHERE body = '' RETURNING *"); // filters
        await postgres()\`DELETE FROM tickets RETURNING *\`;
        await new Kysely({}).deleteFrom('tickets').returningAll().execute();
        await knex({})('tickets').del().returning('*');
        await createClient().from('tickets').update({ state: 'shut' }).select();
      }`,
  }));
