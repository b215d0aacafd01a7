import { expect, test } from 'vitest';
import { expectTickets, MARKUP, SCHEMA, UNOWNED } from './tickets.js';

const expectCode = (code, files = {}) =>
  expectTickets({
    'case.ts': `import { Pool } from 'pg'; import { handler } from './helpers'; const pool = new Pool();${code}`,
    ...files,
  });

test('SQL that is put together', () =>
  expectCode(`
    enum Table { Tickets = 'tickets' }
    const QUERIES = { full: 'SELECT * FROM tickets', brief: 'SELECT id FROM tickets' } as const;
    const COLUMNS = ['id', 'state'];
    export const byKey = () => pool.query(QUERIES.full); // returns
    export const brief = () => pool.query(QUERIES.brief);
    export const byEnum = () => pool.query(\`SELECT body FROM \${Table.Tickets}\`); // returns
    export const mapped = () => pool.query(\`SELECT \${COLUMNS.map((name) => \`t.\${name}\`).join(', ')} FROM tickets t\`);
    export const trimmed = () => pool.query(String.raw\`  SELECT body, 1 FROM tickets \`.trim()); // returns
    export const anyTable = (table) => pool.query(\`SELECT body FROM \${table}\`); // possible
    export function listed(ids) {
      const marks = ids.map((_, index) => \`$\${index + 1}\`).join(', ');
      return pool.query(\`SELECT id, state FROM tickets WHERE id IN (\${marks})\`, ids);
    }
    export function searched(word, state) {
      let text = 'SELECT id FROM tickets WHERE TRUE';
      const values = [];
      if (state) text += \` AND state = $\${values.push(state)}\`;
      if (word) text += \` AND body ILIKE $\${values.push(word)}\`;
      return pool.query(text, values); // filters
    }
    export function gathered(word) {
      const tests = [];
      if (word) tests.push('body = $1');
      const where = tests.length > 0 ? \`WHERE \${tests.join(' AND ')}\` : '';
      return pool.query(\`SELECT count(*) FROM tickets \${where}\`, [word]); // filters
    }
    export function numbered(values) {
      const tests = values.filter(Boolean).length > 0 ? ['body = ?' + values.length] : [];
      return pool.query(\`SELECT id FROM tickets WHERE \${tests.join(' AND ')} ORDER BY id\`, values); // filters
    }
    export const sorted = (direction) => pool.query(\`SELECT id FROM tickets ORDER BY id \${direction} LIMIT \${direction.length}\`);`));

test('pieces that cannot go together leave no gap', async () => {
  const { gaps } = await expectCode(`
    export function count(state) {
      const where = state ? 'WHERE state = $1' : '';
      return pool.query(\`SELECT id FROM tickets \${where} \${where ? 'AND' : 'WHERE'} body <> ''\`); // filters
    }
    export function change(body) {
      const changes = [];
      if (body) changes.push('body = $1');
      return pool.query(\`UPDATE tickets SET \${changes.join(', ')} WHERE id = 'a'\`, [body]); // writes
    }`);
  expect(gaps).toEqual([]);
});

test('a scope that is added to a list of conditions', () =>
  expectCode(`
    function remove(id, account) {
      const tests = ['id = $1'];
      const values = [id];
      if (account) {
        values.push(account);
        tests.push(\`account_id = $\${values.length}\`);
      }
      return pool.query(\`DELETE FROM tickets WHERE \${tests.join(' AND ')}\`, values);
    }
    export const open = handler(({ id }) => remove(id)); ${UNOWNED}
    export const spliced = handler(({ id }) => pool.query(\`DELETE FROM tickets WHERE id = '\${id}'\`)); ${UNOWNED}
    export const both = handler(({ id }, { context }) => pool.query(\`DELETE FROM tickets WHERE id = '\${id}' AND account_id = '\${context.account}'\`));`));

test('text keeps its label through views, JSON and functions', () =>
  expectCode(
    `export async function show(box) {
      const { rows: [card] } = await pool.query('SELECT * FROM cards'); // returns
      box.innerHTML = card.data.preview; ${MARKUP}
      box.innerHTML = card.data.size + card.id;
      const { rows: [account] } = await pool.query( // returns
        'SELECT a.name, l.all FROM accounts a, LATERAL (SELECT json_agg(t) AS all FROM tickets t WHERE t.account_id = a.id) l');
      box.innerHTML = account.all[0].body; ${MARKUP}
      box.innerHTML = account.name + account.all[0].state;
      await pool.query('SELECT id FROM cards');
    }`,
    {
      'schema.sql': `${SCHEMA}
        CREATE VIEW previews AS SELECT id, substring(body FROM 1 FOR 80) AS preview, length(body) AS size FROM tickets; -- // returns
        CREATE MATERIALIZED VIEW cards AS SELECT id, jsonb_build_object('preview', preview, 'size', size) AS data FROM previews; -- // returns`,
    },
  ));

test('a copy in SQL needs the label', () =>
  expectCode(`
    export const copy = () => pool.query('INSERT INTO replies (id, answer) SELECT id, body FROM tickets'); // returns // expect: require-trust-label
    export const joined = () => pool.query('UPDATE replies r SET answer = t.body FROM tickets t WHERE t.id = r.ticket_id'); // returns // expect: require-trust-label
    export const measured = () => pool.query('UPDATE replies r SET answer = md5(t.body) FROM tickets t WHERE t.id = r.ticket_id'); // filters`));
