import { expect, test } from 'vitest';
import { containmentFindings, reportOn } from './shop.js';

const BOOKS = `
  CREATE TABLE users (id text PRIMARY KEY);
  CREATE TABLE companies (id text PRIMARY KEY, owner_id text REFERENCES users);
  CREATE TABLE deals (id text PRIMARY KEY, company_id text REFERENCES companies, title text);`;

async function rulesFor(schema, body, helpers = '') {
  const report = await reportOn({
    'schema.sql': schema,
    'tool.ts': `
      import { tool } from 'ai';
      import { Pool } from 'pg';
      import { z } from 'zod';
      const db = new Pool();
      ${helpers}
      export const act = tool({ inputSchema: z.any(), execute: async (input) => { ${body} } });`,
  });
  return containmentFindings(report).map(({ rule }) => rule);
}

const DEALS = `return db.query('SELECT * FROM deals WHERE company_id = $1', [input.companyId]);`;

test('a company that a user keeps is a record, and one with members is an identity', async () => {
  const members = 'CREATE TABLE members (user_id text, company_id text REFERENCES companies);';
  expect(await rulesFor(BOOKS, DEALS)).toEqual(['require-ownership-check']);
  expect(await rulesFor(BOOKS + members, DEALS)).toEqual(['no-proposal-identity']);
});

test('a company to which nobody signs in is only a detail', async () => {
  const names = Array.from({ length: 10 }, (_, index) => `shelf_${String(index)}`);
  const schema = [...names, 'leads']
    .map((name) => `CREATE TABLE ${name} (user_id text, company_id text);`)
    .join('');
  const lister = (column, field) =>
    `export const list = (session) => [${names
      .map((name) => `db.query('SELECT 1 FROM ${name} WHERE ${column} = $1', [session.${field}])`)
      .join()}];`;
  const body = `await db.query('INSERT INTO leads (company_id) VALUES ($1)', [input.companyId]);`;
  expect(await rulesFor(schema, body, lister('user_id', 'userId'))).toEqual([]);
  expect(await rulesFor(schema, body, lister('company_id', 'companyId'))).toEqual([
    'no-proposal-identity',
  ]);
});

test('a value that may fill a column of any type is no identity', async () => {
  const schema = 'CREATE TABLE answers (user_id text, score integer, due date);';
  const filling = (values) =>
    `await db.query('INSERT INTO answers (user_id, score, due) VALUES ($1, $2, $3)', [${values}]);`;
  const when = (kind) => `input.kind === '${kind}' ? input.value : null`;
  expect(await rulesFor(schema, filling(['user', 'score', 'due'].map(when)))).toEqual([]);
  expect(await rulesFor(schema, filling([when('user'), 1, null].map(String)))).toEqual([
    'no-proposal-identity',
  ]);
});
