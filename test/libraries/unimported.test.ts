import { expect, test } from 'vitest';
import { analyze } from '../../index.js';
import { folderWith } from '../support/folder.js';

const SCHEMA = `
  datasource db {
    provider = "postgresql"
  }
  model Note {
    id   String @id
    body String
    @@map("notes")
  }`;

/** A framework hands the client over, so the file imports nothing. */
async function coverageOf(call) {
  const route = `export default async ({ env, locals, context }) => await ${call};`;
  const { path } = folderWith({ 'schema.prisma': SCHEMA, 'route.ts': route });
  return (await analyze({ root: path })).coverage;
}

test.each([
  "env.DB.prepare('select body from notes').first()",
  'locals.sql`delete from notes`',
  'prisma.note.findMany()',
  "context.db.note.update({ where: { id: 'a' }, data: { body: '' } })",
  "locals.supabase.from('notes').select()",
  "locals.db.selectFrom('notes').selectAll().execute()",
  "locals.knex('notes').select()",
])('a query in a file with no imports: %s', async (call) => {
  expect(await coverageOf(call)).toMatchObject({ queries: 1 });
});

test.each([
  "env.AI.run('model', { prompt: '' })",
  "locals.ai.chat.completions.create({ model: 'm', messages: [] })",
  "locals.ai.responses.create({ model: 'm', input: '' })",
  "locals.ai.messages.create({ model: 'm', messages: [] })",
  'locals.gateway.chat({ messages: [], tools: env.tools })',
])('a model call in a file with no imports: %s', async (call) => {
  expect(await coverageOf(call)).toMatchObject({ modelCalls: 1 });
});

test('a tool in a file with no imports', async () => {
  const tool = "({ description: 'Greets', parameters: {}, execute: ({ name }) => name })";
  const { path } = folderWith({ 'tools.ts': `export default ${tool};` });
  expect((await analyze({ root: path })).coverage).toMatchObject({ tools: 1 });
});
