import { expect, test } from 'vitest';
import { containmentFindings, reportOn, SCHEMA } from './shop.js';

const STDIO = `
  import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
  import { server } from './tools/orders';
  await server.connect(new StdioServerTransport());`;
const HTTP = `
  import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
  import { server } from './tools/orders';
  await server.connect(new StreamableHTTPServerTransport({}));`;

const REQUEST = `await fetch(\`https://shop.example/orders/\${orderId}\`, {
  method: 'DELETE',
  headers: { authorization: process.env.SHOP_KEY },
});`;
const UNSEEN = 'await shop.orders.remove(orderId);';

async function rulesFor(body, entries) {
  const report = await reportOn({
    'schema.prisma': SCHEMA,
    'server/tools/orders.ts': `
      import { connect } from '@acme/shop';
      import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      import { PrismaClient } from '@prisma/client';
      import Stripe from 'stripe';
      import { z } from 'zod';
      const shop = connect(process.env.SHOP_KEY);
      const prisma = new PrismaClient();
      const stripe = new Stripe(process.env.STRIPE_KEY);
      export const server = new McpServer({ name: 'shop' });
      server.tool('drop', { orderId: z.string() }, async ({ orderId }) => { ${body} });`,
    ...entries,
  });
  return containmentFindings(report).map(({ rule }) => rule);
}

test.each([REQUEST, UNSEEN])('a server for one person reaches their records: %s', async (body) => {
  expect(await rulesFor(body, { 'server/main.ts': STDIO })).toEqual([]);
});

test.each([
  ['is served over HTTP', REQUEST, { 'server/main.ts': HTTP }],
  ['is served both ways', UNSEEN, { 'server/main.ts': STDIO, 'server/web.ts': HTTP }],
  ['lies outside the local server', REQUEST, { 'other/main.ts': STDIO }],
  [
    'writes to a table with many owners',
    'await prisma.order.delete({ where: { id: orderId } });',
    { 'server/main.ts': STDIO },
  ],
  ['moves money', 'await stripe.refunds.create({ charge: orderId });', { 'server/main.ts': STDIO }],
])('a tool still needs a check when it %s', async (_title, body, entries) => {
  expect(await rulesFor(body, entries)).toContain('require-ownership-check');
});

test.each([
  `await import('@modelcontextprotocol/sdk/server/streamableHttp.js')`,
  `require('@modelcontextprotocol/sdk/server/sse.js')`,
  `await import('mcp-handler')`,
])('a network transport counts when it is loaded by %s', async (load) => {
  const main = `${STDIO} if (process.env.PORT) serve(${load});`;
  expect(await rulesFor(REQUEST, { 'server/main.ts': main })).toEqual(['require-ownership-check']);
});

test('a client’s transport serves nobody', async () => {
  const main = `${STDIO} await import('@modelcontextprotocol/sdk/client/sse.js');`;
  expect(await rulesFor(REQUEST, { 'server/main.ts': main })).toEqual([]);
});

test.each([
  [`import { tool } from 'ai';`, 'tool'],
  [`import * as ai from 'ai';`, 'ai.tool'],
  [`import { tool } from 'ai'; import '@modelcontextprotocol/sdk/types.js';`, 'tool'],
])('another library’s tool is not the local server’s: %s', async (imports, declare) => {
  const web = `${imports}
    export const drop = ${declare}({ execute: async ({ orderId }) => { ${REQUEST} } });`;
  expect(await rulesFor('', { 'server/main.ts': STDIO, 'server/web.ts': web })).toEqual([
    'require-ownership-check',
  ]);
});

test.each([
  `import { server } from './tools/orders';
  server.registerTool('end', { inputSchema: {} }, async ({ orderId }) => { ${REQUEST} });`,
  `import { CallToolRequestSchema } from '@modelcontextprotocol/sdk/types.js';
  import { server } from './tools/orders';
  server.server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const { orderId } = params.arguments;
    if (params.name === 'end') { ${REQUEST} }
  });`,
])('a tool is the server’s wherever it is registered: %#', async (more) => {
  const rulesWith = (main) => rulesFor('', { 'server/main.ts': main, 'server/more.ts': more });
  expect(await rulesWith(STDIO)).toEqual([]);
  expect(await rulesWith(HTTP)).toEqual(['require-ownership-check']);
});

const HAND_WRITTEN = `
  export async function answer(request) {
    if (request.method !== 'tools/call') return;
    const { name, arguments: { orderId } } = request.params;
    if (name === 'end') { ${REQUEST} }
  }`;
const ON_STDIN = `${HAND_WRITTEN} process.stdin.on('data', (line) => answer(JSON.parse(line)));`;

test('a server with no library is one person’s if it reads its standard input', async () => {
  expect(await rulesFor('', { 'local/main.ts': ON_STDIN })).toEqual([]);
});

test.each([
  ['reads no standard input', { 'local/main.ts': HAND_WRITTEN }],
  [
    'also listens',
    {
      'local/main.ts': `import express from 'express'; ${ON_STDIN}
        express().post('/mcp', (request) => answer(request.body));`,
    },
  ],
  [
    'also answers for another file',
    {
      'local/main.ts': ON_STDIN,
      'route.ts': `import { answer } from './local/main';
        export const POST = async (request) => answer(await request.json());`,
    },
  ],
])('a server with no library needs a check when it %s', async (_title, entries) => {
  expect(await rulesFor('', entries)).toEqual(['require-ownership-check']);
});
