import { expect, test } from 'vitest';
import { containmentFindings, reportOn, SCHEMA } from './shop.js';

const SCOPED = 'return prisma.order.deleteMany({ where: { id, tenantId } });';
const COMPARED = `
  const order = await prisma.order.findUnique({ where: { id } });
  if (order.tenantId !== ctx.tenantId) return 'unknown';
  await prisma.order.delete({ where: { id } });`;
const UNSCOPED = 'return prisma.order.deleteMany({ where: { id } });';

const SIGNED_IN = `
  export async function POST() {
    const { orgId } = await auth();
    return serve({ tenantId: orgId });
  }`;
const listing = (fields = "tenantId: 'nobody'") =>
  `export const describeTools = () => serve({ ${fields} });`;

async function rulesFor(body, ...callers) {
  const report = await reportOn({
    'schema.prisma': SCHEMA,
    'server.ts': `
      import { auth } from '@clerk/nextjs/server';
      import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      import { PrismaClient } from '@prisma/client';
      import { z } from 'zod';
      const prisma = new PrismaClient();
      const caught = (run) => async (...args) => {
        try { return await run(...args); } catch { return 'failed'; }
      };
      function serve(ctx) {
        const { tenantId } = ctx;
        const server = new McpServer({ name: 'shop' });
        server.tool('drop', { id: z.string() }, async ({ id }) => { ${body} });
        server.tool('erase', { id: z.string() }, caught(async ({ id }) => { ${body} }));
        return server;
      }
      ${callers.join('\n')}`,
  });
  return containmentFindings(report).map(({ rule }) => rule);
}

test.each([SCOPED, COMPARED])('a placeholder for the session undoes no check: %s', async (body) => {
  expect(await rulesFor(body, SIGNED_IN, listing())).toEqual([]);
});

test.each([
  ['no caller has a session', SCOPED, [listing()]],
  ['nothing is checked', UNSCOPED, [SIGNED_IN, listing()]],
  ['one caller leaves the tenant out', SCOPED, [SIGNED_IN, listing('tenantId: undefined')]],
  [
    'the placeholder skips the check',
    `if (tenantId === 'nobody') ${UNSCOPED} ${SCOPED}`,
    [SIGNED_IN, listing()],
  ],
  [
    'the handler has a constant of its own',
    `if (!tenantId) return 'unknown';
     return prisma.order.deleteMany({ where: { id, tenantId: 'main' } });`,
    [SIGNED_IN, listing()],
  ],
])('the tools are reported when %s', async (_title, body, callers) => {
  expect(new Set(await rulesFor(body, ...callers))).toEqual(new Set(['require-ownership-check']));
});
