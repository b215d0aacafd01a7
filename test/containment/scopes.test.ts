import { describe, expect, test } from 'vitest';
import { expectMarked } from '../support/marked.js';
import { CANCEL, gives, reportOn } from './shop.js';

const UNOWNED = '// expect: require-ownership-check';

const FARMS = `
  CREATE TABLE farms (id text PRIMARY KEY, tenant_id text NOT NULL);
  CREATE TABLE breeds (id text PRIMARY KEY);
  CREATE TABLE herds (
    id text PRIMARY KEY, farm_id text REFERENCES farms, breed_id text REFERENCES breeds, name text
  );
  CREATE TABLE visits (id text PRIMARY KEY, herd_id text REFERENCES herds);`;

const PREAMBLE = `
  import { generateObject, tool } from 'ai';
  import { Pool } from 'pg';
  import { z } from 'zod';
  const db = new Pool();
  const first = async (sql, values) => (await db.query(sql, values)).rows[0];`;

const onFarm = (body) =>
  expectMarked({
    'schema.sql': FARMS,
    'tool.ts': `${PREAMBLE}
      export async function start() {
        const job = await first('SELECT farm_id, breed_id FROM herds LIMIT 1');
        return tool({ inputSchema: z.any(), execute: async (input) => { ${body}
        } });
      }`,
  });

describe('a parent that the program picks', () => {
  test.each([
    ['farm_id', 'job.farm_id', ''],
    ['farm_id', 'input.farm', UNOWNED],
    ['farm_id', "'farm-1'", UNOWNED],
    ['breed_id', 'job.breed_id', UNOWNED],
  ])('as a filter: %s = %s', (column, value, marker) =>
    onFarm(
      `await db.query('DELETE FROM herds WHERE id = $1 AND ${column} = $2', [input.id, ${value}]); ${marker}`,
    ),
  );

  test.each([
    ['farm_id', ''],
    ['breed_id', UNOWNED],
  ])('in a comparison of %s', (column, marker) =>
    onFarm(`
      const herd = await first('SELECT * FROM herds WHERE id = $1', [input.id]);
      if (herd.${column} !== job.${column}) return 'unknown';
      await db.query('DELETE FROM herds WHERE id = $1', [input.id]); ${marker}`),
  );
});

test('a record that a model picks is reported once, however many helpers get it', async () => {
  const { findings } = await reportOn({
    'schema.sql': FARMS,
    'plan.ts': `${PREAMBLE}
      const book = (herd) => db.query('INSERT INTO visits (herd_id) VALUES ($1)', [herd.id]);
      const rename = (herd) => db.query("UPDATE herds SET name = 'due' WHERE id = $1", [herd.id]);
      export async function plan(prompt) {
        const { object } = await generateObject({ prompt, schema: z.object({ herdId: z.string() }) });
        const herd = await first('SELECT * FROM herds WHERE id = $1', [object.herdId]);
        await book(herd);
        await rename(herd);
      }`,
  });
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('`plan`')]);
});

const lookUpWhen = (condition) => ({
  helpers: `
    function reachable(session, id) {
      if (${condition}) return prisma.order.findFirst({ where: { id } });
      return prisma.order.findFirst({ where: { id, customerId: session.customerId } });
    }`,
  body: `if (!(await reachable(session, input.orderId))) return 'unknown'; ${CANCEL}`,
});

const eitherOf = (extra) => `
  await prisma.order.deleteMany({
    where: {
      id: input.orderId,
      OR: [{ customerId: session.customerId }, ...(vendor.isOn() ? [${extra}] : [])],
    },
  });`;

const searchWith = (input, customerId) => ({
  input: `customerId: z.string()${input}, status: z.string().optional(), total: z.number().optional()`,
  body: `return prisma.order.findMany({
    where: { customerId: ${customerId}, status: input.status, total: input.total },
  });`,
});

describe('quiet', () => {
  gives([], {
    'only a manager gets the open lookup': lookUpWhen("session.role === 'manager'"),
    'an alternative that may be left out is scoped too': eitherOf('{ tenantId: session.tenantId }'),
  });
});

describe('unowned', () => {
  gives(['require-ownership-check'], {
    'all but managers get the open lookup': lookUpWhen("session.role !== 'manager'"),
    'anybody signed in gets the open lookup': lookUpWhen('session.userId'),
    'the model asks for the open lookup': lookUpWhen("id.startsWith('admin')"),
    'an alternative that may be left out is open': eitherOf('{ number: input.number }'),
    'an owner is one of the optional filters of a search': searchWith(
      '.optional()',
      'input.customerId',
    ),
  });
});

describe('claimed', () => {
  gives(['no-proposal-identity'], {
    'a search needs an owner': searchWith('', 'input.customerId'),
    'a search falls back on the session': searchWith(
      '.optional()',
      'input.customerId ?? session.customerId',
    ),
  });
});

describe('a catalogue with a `created_by`', () => {
  const others = Array.from({ length: 10 }, (_, index) => `shelf_${String(index)}`);
  const reading = (table, extra, marker) =>
    expectMarked({
      'schema.sql': [
        `CREATE TABLE ${table} (id text PRIMARY KEY, name text, created_by text);`,
        ...others.map((it) => `CREATE TABLE ${it} (user_id text);`),
      ].join('\n'),
      'tool.ts': `${PREAMBLE}
        export function page(session) {
          ${others.map((it) => `db.query('SELECT 1 FROM ${it} WHERE user_id = $1', [session.userId]);`).join('')}
          ${extra}
        }
        export const show = tool({
          inputSchema: z.any(),
          execute: ({ id }) => first('SELECT * FROM ${table} WHERE id = $1', [id]), ${marker}
        });`,
    });

  test('has no owner', () => reading('products', '', ''));
  test('has one if a query goes by it', () =>
    reading(
      'products',
      "db.query('SELECT 1 FROM products WHERE created_by = $1', [session.userId]);",
      UNOWNED,
    ));
  test('is not just any table', () => reading('diaries', '', UNOWNED));
});

describe('AsyncLocalStorage', () => {
  const storing = (customerId) => ({
    helpers: `
      import { AsyncLocalStorage } from 'node:async_hooks';
      const current = new AsyncLocalStorage();
      const clear = () => prisma.order.deleteMany({ where: { customerId: current.getStore().customerId } });`,
    body: `await current.run({ customerId: ${customerId}, note: input.note }, clear);`,
  });
  gives([], { "holds the session's id": storing('session.customerId') });
  gives(['no-proposal-identity'], { "holds the model's id": storing('input.customerId') });
});
