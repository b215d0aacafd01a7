import { expect, test } from 'vitest';
import { containmentFindings, reportOn, SCHEMA } from './shop.js';

const NAMES = Array.from({ length: 40 }, (_, index) => `void_${String(index)}`);
const CARELESS = 'void_17';

const declaration = (name) => `{
  name: '${name}',
  description: 'Voids an order',
  schema: z.object({ orderId: z.string() }),
  handler: ({ orderId }, session) =>
    prisma.order.deleteMany({
      where: { id: orderId${name === CARELESS ? '' : ', customerId: session.customerId'} },
    }),
}`;

const serverWith = (registration) =>
  reportOn({
    'schema.prisma': SCHEMA,
    'tools.ts': `
      import { PrismaClient } from '@prisma/client';
      import { z } from 'zod';
      const prisma = new PrismaClient();
      export const tools = [${NAMES.map(declaration).join(',\n')}];`,
    'server.ts': `
      import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      import { auth } from '@clerk/nextjs/server';
      import { tools } from './tools';
      const signedIn = async (work) => work(await auth());
      const politely = (work) => async (...given) => {
        try { return await work(...given); } catch { return 'Sorry'; }
      };
      const server = new McpServer({});
      ${registration}`,
  });

test.each([
  'tool.handler',
  '(input, extra) => tool.handler(input, extra.authInfo)',
  '(input) => signedIn((session) => tool.handler(input, session))',
])('each tool of a long list is judged alone, when registered as %s', async (handler) => {
  const report = await serverWith(`
    for (const tool of tools) server.tool(tool.name, tool.description, tool.schema.shape, ${handler});`);
  expect(report.authorisers.map(({ name }) => name)).toEqual(NAMES);
  const faulty = report.authorisers.filter(({ verdict }) => verdict !== 'contained');
  expect(faulty.map(({ name }) => name)).toEqual([CARELESS]);
  expect(containmentFindings(report).map(({ file }) => file)).toEqual(['tools.ts']);
});

test('tools without input that share a wrapper are told apart', async () => {
  const { authorisers } = await serverWith(`
    server.registerTool('time', {}, politely(() => Date.now()));
    server.registerTool('dice', { inputSchema: {} }, politely(() => Math.random()));`);
  const names = authorisers.filter(({ file }) => file === 'server.ts').map(({ name }) => name);
  expect(names).toEqual(['time', 'dice']);
});

test('a method of a client that one registration of a tool holds is not its handler', async () => {
  const { authorisers } = await serverWith(`
    const find = (client, input) => client.lookUp(input);
    const register = (client) =>
      server.registerTool('find', { inputSchema: {} }, (input) => find(client, input));
    register({ lookUp: (input) => input });
    register({ lookUp: (input) => [input] });`);
  expect(authorisers.filter(({ file }) => file === 'server.ts')).toHaveLength(1);
});

test("a tool that is its file's default export is named after the file", async () => {
  const { authorisers } = await reportOn({
    'tools/tell_time.ts': "import { tool } from 'ai'; export default tool({ execute: () => 1 });",
  });
  expect(authorisers.map(({ name }) => name)).toEqual(['tell_time']);
});
