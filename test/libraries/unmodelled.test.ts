import { test } from 'vitest';
import { expectCase } from './library-cases.js';

const RECIPIENT = '// expect: no-proposal-recipient';

test('a call that is named for an allow-list checks its argument', () =>
  expectCase(`
    import { assertTrustedRecipient, isAllowedRecipient, isWellFormed } from 'house-rules';
    export const tested = agentTool(({ to }) => (isAllowedRecipient(to) ? mail(to) : 'Refused'));
    export const asserted = agentTool(({ to }) => {
      assertTrustedRecipient(to);
      return mail(to);
    });
    export const ignored = agentTool(({ to }) => {
      isAllowedRecipient(to);
      return mail(to); ${RECIPIENT}
    });
    export const wellFormed = agentTool(({ to }) => isWellFormed(to) && mail(to)); ${RECIPIENT}`));

test('a predicate that is given untrusted text decides by it', () =>
  expectCase(`
    import { looksGenuine } from 'house-rules';
    export async function authoriseNotice(proposal, session) {
      if (!looksGenuine(letter())) return; // expect: no-untrusted-decision
      await mail(session.email);
    }`));

const CONTEXT = '// expect: no-untrusted-model-context';

test("a model's client from out of sight is known by its methods and its request", () =>
  expectCase(`
    const tools = [{ name: 'erase' }];
    export async function run({ client, env, llm, model }) {
      await client.messages.create({ model, messages: [letter()], tools }); ${CONTEXT}
      await client.messages.create({ to: '1', body: letter(), tools });
      await client.responses.create({ model, input: letter(), tools }); ${CONTEXT}
      await client.models.generateContent({ contents: letter(), config: { tools } }); ${CONTEXT}
      await env.AI.run(model, { messages: [letter()], tools }); ${CONTEXT}
      await llm.bindTools(tools).invoke(letter()); ${CONTEXT}
      await llm.withStructuredOutput(z.string()).invoke(letter());
    }`));

test('a tool is found when its server or its SDK is unknown', () =>
  expectCase(`
    import { createCommand, createTool, FunctionTool } from 'house-sdk';
    const parameters = z.object({ to: z.string() });
    export function register(server) {
      server.registerTool('open', { inputSchema: { to: z.string() } }, ({ to }) => mail(to)); ${RECIPIENT}
    }
    createTool({ description: '', parameters, execute: ({ to }) => mail(to) }); ${RECIPIENT}
    createTool({ description: '', parameters, execute: (_, { email }) => mail(email) });
    new FunctionTool({ description: '', parameters, handler: (ctx, { to }) => mail(to) }); ${RECIPIENT}
    createCommand({ description: '', parameters, execute: ({ to }) => mail(to) });`));

test('an untyped Express handler responds with JSON', () =>
  expectCase(`
    export async function show(req, res) {
      res.json(await review()); // sink: reviews.body api
    }`));
