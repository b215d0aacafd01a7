import { expect, test } from 'vitest';
import { expectMarked } from '../support/marked.js';
import { expectCase } from './library-cases.js';

const RECIPIENT = '// expect: no-proposal-recipient';

const namesIn = ({ authorisers }) => authorisers.map(({ name }) => name).sort();

test('an object that looks like a tool is one, if nothing is seen to call it', async () => {
  const report = await expectCase(`
    const parameters = z.object({ to: z.string() });
    export const tools = [
      { name: 'open', description: '', parameters, execute: ({ to }) => mail(to) }, ${RECIPIENT}
      { definition: { name: 'apart', description: '', parameters }, handler: ({ to }) => mail(to) }, ${RECIPIENT}
      { name: 'own', description: '', parameters, execute: (_, { email }) => mail(email) },
      { name: 'turned', description: '', inputSchema: {}, run: (ctx, input) => mail(ctx.email) },
      { name: 'asks', description: '', parameters, needsApproval: true, execute: ({ to }) => mail(to) },
    ];`);
  expect(namesIn(report)).toEqual(['apart', 'asks', 'open', 'own', 'turned']);
});

test('the checks that a helper adds to such a tool count', () =>
  expectCase(`
    const plainTool = (config) => ({ ...config, execute: (input, context) => config.execute(input, context) });
    const ownMailTool = (config) => ({
      ...config,
      execute: (input, context) => config.execute({ ...input, to: context.email }),
    });
    export const open = plainTool({ description: '', inputSchema: {}, execute: ({ to }) => mail(to) }); ${RECIPIENT}
    export const own = ownMailTool({ description: '', inputSchema: {}, execute: ({ to }) => mail(to) });`));

test('a route, and a handler that the program calls itself, are no tools', async () => {
  const report = await expectCase(`
    export const route = { path: '/', description: '', inputSchema: {}, handler: ({ to }) => mail(to) };
    const step = { description: '', inputSchema: {}, execute: ({ to }) => mail(to) };
    export const approve = (stored) => step.execute(stored);`);
  expect(namesIn(report)).toEqual([]);
});

test('a hand-written MCP server dispatches tools', async () => {
  const report = await expectCase(`
    async function callTool({ params }, account) {
      switch (params.name) {
        case 'open':
          return mail(params.arguments.to); ${RECIPIENT}
        case 'own':
          return mail(account.email);
      }
    }
    export function serve(request, account) {
      switch (request.method) {
        case 'admin/mail':
          return mail(request.params.arguments.to);
        case 'tools/call':
          return callTool(request, account);
      }
    }
    export async function serveApart(request) {
      const { method, params } = await request.json();
      if (method !== 'tools/call') return;
      if (params.name === 'apart') await mail(params.arguments.to); ${RECIPIENT}
    }`);
  expect(namesIn(report)).toEqual(['apart', 'open', 'own']);
});

test("a realtime socket's event is a tool call", () =>
  expectCase(`
    export async function receive(text) {
      const event = JSON.parse(text);
      if (event.type === 'response.function_call_arguments.done') {
        await mail(JSON.parse(event.arguments).to); ${RECIPIENT}
      }
      if (event.type === 'staff.message') await mail(JSON.parse(event.arguments).to);
    }`));

test('a file that imports nothing may ask a model', async () => {
  const { modelCalls } = await expectMarked({
    'ask.js': `export const ask = (messages) =>
      fetch('https://llm.example/chat/completions', { method: 'POST', body: JSON.stringify({ messages }) });`,
  });
  expect(modelCalls).toHaveLength(1);
});

test('a callback that is told of each call is not the handler', async () => {
  const report = await expectCase(`
    import { tool } from 'ai';
    const inputSchema = z.object({ page: z.number() });
    const toolsFor = (announce) => ({
      older: tool({ inputSchema, execute: (input) => { announce('older', { input }); } }),
      newer: tool({ inputSchema, execute: (input) => { announce('newer', { input }); } }),
    });
    export const tools = toolsFor((title, detail) => console.log(title, detail));`);
  expect(namesIn(report)).toEqual(['newer', 'older']);
});

test('such a tool is a gap if a function of its own says when to ask a person', async () => {
  const { gaps } = await expectCase(`
    export const notify = {
      description: '',
      inputSchema: {},
      requiresApproval: ({ to }) => !to.endsWith('@example.com'),
      execute: ({ to }) => mail(to),
    };`);
  expect(gaps.map(({ reason }) => reason)).toEqual([expect.stringContaining('approval')]);
});
