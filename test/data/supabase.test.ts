import { test } from 'vitest';
import { expectTickets, MARKUP, SCHEMA, UNOWNED } from './tickets.js';

const expectCode = (code, files = {}) =>
  expectTickets({
    'db.ts': `import { createClient } from '@supabase/supabase-js'; export const db = createClient('url', process.env.SERVICE_KEY);`,
    'case.ts': `import { db } from './db'; import { handler } from './helpers';${code}`,
    ...files,
  });

test('columns', () =>
  expectCode(`
    const FIELDS = 'id, state';
    export async function run(id, body) {
      return [
        await db.from('tickets').select(), // returns
        await db.from('tickets').select(FIELDS),
        await db.from('tickets').select(\`\${FIELDS}, body\`), // returns
        await db.from('tickets').select('*', { count: 'exact', head: true }),
        await db.from('tickets').select('id').or(\`state.eq.open,body.ilike.%\${body}%\`), // filters
        await db.from('tickets').select('id').textSearch('body', body), // filters
        await db.from('accounts').select('name, tickets(*)'), // returns
        await db.from('accounts').select('*, tickets(count)'),
        await db.from('tickets').upsert([{ id, body }]), // writes
        await db.from('tickets').update({ state: 'shut' }).eq('id', id).select(), // returns
      ];
    }
    export async function changedInPlace(word) {
      const query = db.from('tickets').select('id');
      if (word) query.ilike('body', word); // filters
      return await query;
    }`));

test('text', () =>
  expectCode(
    `export async function show(box) {
      const { data } = await db.from('replies').select('answer, parent:tickets(state, said:body)').single(); // returns
      box.innerHTML = data.parent.said; ${MARKUP}
      box.innerHTML = data.parent.state + data.answer;
      const { data: found } = await db.rpc('find_tickets', { wanted: 'open' }); // returns
      box.innerHTML = found[0].said; ${MARKUP}
      box.innerHTML = found[0].id;
    }`,
    {
      'schema.sql': `${SCHEMA}
        CREATE FUNCTION find_tickets(wanted text) RETURNS TABLE (id text, said text) LANGUAGE sql AS $$
          SELECT id, body FROM tickets WHERE state = wanted -- // returns
        $$;`,
    },
  ));

test('ownership', () =>
  expectCode(`
    import { createServerClient } from '@supabase/ssr';
    import { createClient } from '@supabase/supabase-js';
    export const open = handler(({ id }) => db.from('tickets').delete().eq('id', id)); ${UNOWNED}
    export const scoped = handler(({ id }, { context: { account } }) => db.from('tickets').delete().match({ id, account_id: account }));
    export const byCookie = handler(({ id }) => createServerClient('url', process.env.ANON_KEY, {}).from('tickets').delete().eq('id', id));
    export const byToken = handler(({ id }, { context: { token } }) =>
      createClient('url', 'key', { global: { headers: { Authorization: \`Bearer \${token}\` } } }).from('tickets').delete().eq('id', id));
    export const fetched = handler(async ({ id }, { context: { account } }) => {
      const { error } = await db.from('tickets').select('id').eq('id', id).eq('account_id', account).single();
      if (error) return 'No such ticket';
      await db.from('tickets').delete().eq('id', id);
    });`));

test('generated types as the schema', () =>
  expectTickets({
    'schema.sql': undefined,
    'database.types.ts': `
      export type Database = {
        public: {
          Tables: {
            tickets: { Row: { id: string; body: string | null; body_trust: string }; Insert: {}; Update: {}; Relationships: [] };
          };
        };
      };`,
    'case.ts': `
      import type { SupabaseClient } from '@supabase/supabase-js';
      export async function show(db: SupabaseClient, box) {
        const { data } = await db.from('tickets').select('*').maybeSingle(); // returns
        box.innerHTML = data.body; ${MARKUP}
        box.innerHTML = data.id;
      }`,
  }));

test('a subscription to changes reads whole rows', () =>
  expectTickets({
    'case.ts': `
      import { createClient } from '@supabase/supabase-js';
      export function watch(box) {
        const channel = createClient('url', 'key').channel('all');
        channel.on('postgres_changes', { table: 'replies' }, (change) => (box.innerHTML = change.new.answer));
        channel.on('postgres_changes', { table: 'tickets' }, (change) => { // returns
          box.innerHTML = change.new.body; ${MARKUP}
          box.innerHTML = change.new.state;
        });
      }`,
  }));
