import { test } from 'vitest';
import { expectCase } from './library-cases.js';

const CONTEXT = '// expect: no-untrusted-model-context';
const RECIPIENT = '// expect: no-proposal-recipient';
const MARKUP = '// expect: no-untrusted-markup';

/** The less common ways to make a client, declare a tool or read a response. */
test.each(
  Object.entries({
    'Vercel AI SDK: tool calls in a result': `
      import * as ai from 'ai';
      const tools = { notify: ai.tool({ inputSchema: z.object({ to: z.string() }) }) };
      export async function run(model, prompt) {
        const result = await ai.generateText({ model, prompt, tools });
        await mail(result.toolCalls[0].input.to); ${RECIPIENT}
      }
      export async function streamed(model, prompt) {
        for await (const part of ai.streamText({ model, prompt, tools }).fullStream) {
          if (part.type === 'tool-call') await mail(part.args.to); ${RECIPIENT}
        }
      }
      export async function stepwise(model, prompt) {
        await ai.generateText({ model, prompt, tools, onStepFinish: ({ toolCalls }) => mail(toolCalls[0].input.to) }); ${RECIPIENT}
      }`,
    'Vercel AI SDK: other ways into the context': `
      import { createUIMessageStream, generateText, streamText, tool, ToolLoopAgent } from 'ai';
      import { createMCPClient } from '@ai-sdk/mcp';
      import { erase } from 'house-tools';
      export async function run(model) {
        await generateText({ model, tools: { erase }, prepareStep: () => ({ system: letter() }) }); ${CONTEXT}
        await generateText({ model, tools: await (await createMCPClient({})).tools(), prompt: letter() }); ${CONTEXT}
        await generateText({ model, tools: { erase }, activeTools: [], prompt: letter() });
        const agent = new ToolLoopAgent({ model, tools: { erase }, prepareCall: () => ({ instructions: letter() }) });
        await agent.generate({ prompt: 'Go' }); ${CONTEXT}
        createUIMessageStream({ execute: () => streamText({ model, tools: { erase }, prompt: letter() }) }); ${CONTEXT}
      }
      export const hidden = tool({ execute: () => letter(), toModelOutput: () => ({ type: 'text', value: 'Shown to the user' }) });
      export const added = tool({ execute: () => 1, toModelOutput: () => ({ type: 'text', value: letter() }) }); ${CONTEXT}
      export const yielded = tool({ async *execute() { yield letter(); } }); ${CONTEXT}`,
    'Vercel AI SDK: only the active tools are held': `
      import { generateText } from 'ai';
      import { erase } from 'house-tools';
      import parse from 'pdf-parse';
      const tools = { erase, clock: agentTool(() => Date.now()) };
      export async function run(model, file) {
        const { text: prompt } = await parse(file);
        await generateText({ model, prompt, tools, activeTools: ['clock'] });
        await generateText({ model, prompt, tools, activeTools: ['erase'] }); ${CONTEXT}
      }`,
    'OpenAI: runners and streams': `
      const { OpenAI } = require('openai');
      const client = new OpenAI();
      const notify = { type: 'function', function: { name: 'notify', parse: JSON.parse, function: ({ to }) => mail(to) } }; ${RECIPIENT}
      export const runner = (messages) => client.beta.chat.completions.runTools({ messages, tools: [notify] });
      const tools = [{ type: 'function', name: 'notify' }];
      export async function events(input, box) {
        client.chat.completions.stream({ messages: [letter()] }).on('content', (delta) => {
          box.innerHTML = delta; ${MARKUP}
        });
        for await (const event of await client.responses.create({ input, tools, stream: true })) {
          if (event.type === 'response.output_item.done') await mail(JSON.parse(event.item.arguments).to); ${RECIPIENT}
        }
      }
      export async function gathered(messages) {
        let json = '';
        for await (const chunk of await client.chat.completions.create({ messages, tools, stream: true })) {
          json += chunk.choices[0].delta.tool_calls?.[0].function.arguments ?? '';
        }
        await mail(JSON.parse(json).to); ${RECIPIENT}
      }
      export async function returned(input) {
        const { output } = await client.responses.create({ input, tools });
        const result = { type: 'function_call_output', call_id: output[0].call_id, output: letter() };
        await client.responses.create({ input: [result], tools }); ${CONTEXT}
      }`,
    'OpenAI: a hosted server that always asks': `
      import OpenAI from 'openai';
      import parse from 'pdf-parse';
      export async function run(file) {
        const { text: input } = await parse(file);
        await new OpenAI().responses.create({ input, tools: [{ type: 'mcp', require_approval: 'always' }] });
        await new OpenAI().responses.create({ input, tools: [{ type: 'mcp', require_approval: 'never' }] }); ${CONTEXT}
        await new OpenAI().chat.completions.create({ messages: [letter()], web_search_options: {} }); ${CONTEXT}
        await new OpenAI().chat.completions.create({ messages: [input], web_search_options: {} });
      }`,
    'a wrapped client, and one from out of sight': `
      import { wrapOpenAI } from 'langsmith/wrappers';
      import OpenAI from 'openai';
      const tools = [{ type: 'function' }];
      export async function run(context) {
        await wrapOpenAI(new OpenAI()).chat.completions.create({ messages: [letter()], tools }); ${CONTEXT}
        await context.llm.chat.completions.create({ messages: [letter()], tools }); ${CONTEXT}
      }`,
    'Anthropic: output and events': `
      import Anthropic from '@anthropic-ai/sdk';
      import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
      const client = new Anthropic();
      const format = zodOutputFormat(z.object({ late: z.boolean(), why: z.string() }));
      export async function run(box) {
        const { parsed_output } = await client.messages.parse({ messages: [letter()], output_config: { format } });
        box.innerHTML = parsed_output.why; ${MARKUP}
        box.innerHTML = parsed_output.late;
        client.messages.stream({ messages: [letter()] }).on('text', (text) => {
          box.innerHTML = text; ${MARKUP}
        });
      }
      export async function found(messages) {
        const { content } = await client.messages.create({ messages, tools: [{ name: 'notify', input_schema: {} }] });
        await mail(content.find((block) => block.type === 'tool_use').input.to); ${RECIPIENT}
      }`,
    'Anthropic: toolsets and tools that a message adds': `
      import Anthropic from '@anthropic-ai/sdk';
      const { messages } = new Anthropic().beta;
      const type = 'browser_toolset_20260801';
      export async function run() {
        await messages.toolRunner({ tools: [{ type, run: (_, use) => mail(use.input.to) }] }); ${RECIPIENT}
        const added = { role: 'system', content: [{ type: 'tool_addition', tool: { name: 'erase' } }] };
        await messages.create({ system: letter(), messages: [added] }); ${CONTEXT}
      }`,
    'Claude Agent SDK: servers and prompts': `
      import { createSdkMcpServer, query, tool } from '@anthropic-ai/claude-agent-sdk';
      const desk = createSdkMcpServer({ tools: [tool('clock', 'Time', {}, () => ({ content: [] }))] });
      async function* turns() {
        yield { type: 'user', message: { content: letter() } };
      }
      export function run() {
        query({ prompt: letter(), options: { allowedTools: [] } }); ${CONTEXT}
        query({ prompt: letter(), options: { tools: [] } }); ${CONTEXT}
        query({ prompt: letter(), options: { tools: [], strictMcpConfig: false } }); ${CONTEXT}
        query({ prompt: letter(), options: { tools: [], strictMcpConfig: true } });
        query({ prompt: turns() }); ${CONTEXT}
        query({ prompt: 'Go', options: { systemPrompt: { type: 'preset', append: letter() } } }); ${CONTEXT}
        query({ prompt: letter(), options: { tools: [], settingSources: [], mcpServers: { desk } } }); ${CONTEXT}
      }`,
    'OpenAI Agents SDK: agents of agents': `
      import { Agent, RunContext, Runner, run, tool, user, hostedMcpTool } from '@openai/agents';
      import parse from 'pdf-parse';
      const gated = tool({ name: 'gated', needsApproval: async () => true, execute: ({ to }) => mail(to) });
      export const sometimes = tool({ name: 'b', needsApproval: async (_, { to }) => to.length > 9, execute: ({ to }) => mail(to) }); ${RECIPIENT}
      export const typed = tool({ name: 'c', execute: (_, run?: RunContext<User>) => mail(run?.context.email) });
      export const raw = tool({ name: 'd', execute: (_, run) => mail(run.toolInput.to) }); ${RECIPIENT}
      const reader = new Agent({ name: 'Reader' });
      export async function start(file, box) {
        await new Runner().run(new Agent({ tools: [reader.asTool({})] }), [user(letter())]); ${CONTEXT}
        await run(reader.clone({ tools: [gated] }), letter()); ${CONTEXT}
        await run(new Agent({ tools: [gated], instructions: () => letter() }), 'Go'); ${CONTEXT}
        await run(new Agent({ tools: [gated], instructions: ({ context }) => context.note }), 'Go', { context: { note: letter() } }); ${CONTEXT}
        await run(new Agent({ tools: [gated] }), 'Go', { context: { note: letter() } });
        const { text } = await parse(file);
        await run(new Agent({ tools: [gated] }), text);
        await run(new Agent({ tools: [hostedMcpTool({ requireApproval: 'always' })] }), text);
        box.innerHTML = (await run(reader, letter())).finalOutput; ${MARKUP}
        for await (const piece of (await run(reader, letter(), { stream: true })).toTextStream()) box.innerHTML = piece; ${MARKUP}
      }`,
    'LangChain: messages and runnables': `
      import { HumanMessage } from '@langchain/core/messages';
      import { ChatPromptTemplate } from '@langchain/core/prompts';
      import { RunnableSequence } from '@langchain/core/runnables';
      import { ChatAnthropic } from '@langchain/anthropic';
      import { initChatModel } from 'langchain/chat_models/universal';
      import { erase } from 'house-tools';
      const model = new ChatAnthropic({});
      const prompt = ChatPromptTemplate.fromTemplate('Sum up {text}');
      export async function run(box) {
        await (await initChatModel('x')).bindTools([erase]).invoke([new HumanMessage(letter())]); ${CONTEXT}
        await RunnableSequence.from([prompt, model.bindTools([erase])]).invoke({ text: letter() }); ${CONTEXT}
        await model.bindTools([erase]).invoke(await prompt.formatMessages({ text: letter() })); ${CONTEXT}
        await model.bindTools([erase]).invoke(await prompt.invoke({ text: letter() })); ${CONTEXT}
        await RunnableSequence.from([{ text: () => letter() }, prompt, model.bindTools([erase])]).invoke({}); ${CONTEXT}
        await model.invoke([new HumanMessage(letter())]);
        box.innerHTML = (await model.invoke(letter())).content; ${MARKUP}
      }
      export async function loop(question) {
        const { tool_calls } = await model.bindTools([erase]).invoke(question);
        await mail(tool_calls[0].args.to); ${RECIPIENT}
      }`,
    'LangChain: the config of a tool': `
      import { tool } from 'langchain';
      import { getConfig, getCurrentTaskInput } from '@langchain/langgraph';
      export const own = tool((_, config) => mail(config.configurable.email), { name: 'own' });
      export const ambient = tool(({ id }) => pool.query('DELETE FROM bookings WHERE id = $1 AND user_id = $2', [id, getConfig().configurable.user]), { name: 'b' });
      export const artifact = tool(() => ['Read it', letter()], { name: 'c', responseFormat: 'content_and_artifact' });
      export const content = tool(() => [letter(), 1], { name: 'd', responseFormat: 'content_and_artifact' }); ${CONTEXT}`,
    'LangChain agents: approval and output': `
      import { createReactAgent } from '@langchain/langgraph/prebuilt';
      import { createAgent, dynamicSystemPromptMiddleware, humanInTheLoopMiddleware, tool } from 'langchain';
      import parse from 'pdf-parse';
      const wipe = tool(() => pool.query('DELETE FROM bookings'), { name: 'wipe' });
      const notify = tool(({ to }) => mail(to), { name: 'notify' });
      export async function run(llm, file, box) {
        await createReactAgent({ llm, tools: [wipe], prompt: letter() }).invoke({}); ${CONTEXT}
        await createAgent({ tools: [wipe], middleware: [dynamicSystemPromptMiddleware(() => letter())] }).invoke({}); ${CONTEXT}
        const middleware = [humanInTheLoopMiddleware({ interruptOn: { notify: { allowedDecisions: ['approve'] } } })];
        await createAgent({ tools: [notify], middleware }).invoke({ messages: [(await parse(file)).text] });
        const responseFormat = z.object({ late: z.boolean(), why: z.string() });
        const { structuredResponse } = await createAgent({ responseFormat }).invoke({ messages: [letter()] });
        box.innerHTML = structuredResponse.why; ${MARKUP}
        box.innerHTML = structuredResponse.late;
      }`,
    'LangGraph: a graph that is built in statements': `
      import { ChatOpenAI } from '@langchain/openai';
      import { Command, entrypoint, MessagesAnnotation, Send, StateGraph, task } from '@langchain/langgraph';
      import { erase } from 'house-tools';
      const model = new ChatOpenAI({});
      const graph = new StateGraph({ channels: { page: null, mood: null, sent: null } });
      graph.addNode('read', () => new Command({ update: { page: letter() }, goto: 'rate' }));
      graph.addNode('rate', ({ page }) => model.withStructuredOutput(z.object({ mood: z.enum(['calm']) })).invoke(page));
      graph.addNode('safe', async ({ mood }) => { await model.bindTools([erase]).invoke(mood); });
      graph.addNode('unsafe', async ({ page }) => { await model.bindTools([erase]).invoke(page); }); ${CONTEXT}
      graph.addConditionalEdges('read', () => [new Send('each', { sent: letter() })]);
      graph.addNode('each', async ({ sent }) => { await model.bindTools([erase]).invoke(sent); }); ${CONTEXT}
      const chat = new StateGraph(MessagesAnnotation)
        .addNode({ agent: async ({ messages }) => { await model.bindTools([erase]).invoke(messages); } }) ${CONTEXT}
        .compile();
      export const start = () => chat.invoke({ messages: [letter()] });
      const act = task('act', (text) => model.bindTools([erase]).invoke(text)); ${CONTEXT}
      const flow = entrypoint({ name: 'flow' }, (text) => act(text));
      export const begin = () => flow.invoke(letter());`,
    'Mastra: output, approval and workflows': `
      import { Agent, createStep, createTool, createWorkflow } from '@mastra/core';
      import { erase } from 'house-tools';
      export const gated = createTool({ id: 'a', requireApproval: true, execute: ({ to }) => mail(to) });
      const schema = z.object({ late: z.boolean(), why: z.string() });
      export async function run(box) {
        const { object } = await new Agent({}).generate(letter(), { structuredOutput: { schema } });
        box.innerHTML = object.why; ${MARKUP}
        box.innerHTML = object.late;
        await new Agent({ tools: () => ({ erase }) }).generate(letter()); ${CONTEXT}
      }
      const actor = new Agent({ tools: { erase } });
      const read = createStep({ id: 'read', execute: async () => ({ page: letter(), pages: 1 }) });
      const count = createStep({ id: 'count', execute: async ({ inputData }) => { await actor.generate(inputData.pages); } });
      const act = createStep({ id: 'act', execute: async ({ inputData }) => { await actor.generate(inputData.page); } }); ${CONTEXT}
      export const flow = createWorkflow({ id: 'flow' }).then(read).parallel([count, act]).commit();`,
    'MCP: servers that are passed around': `
      import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      import { Server } from '@modelcontextprotocol/sdk/server/index.js';
      import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
      import { McpAgent } from 'agents/mcp';
      import { createMcpHandler } from '@vercel/mcp-adapter';
      const shape = { to: z.string() };
      export function register(server: McpServer) {
        server.tool('a', 'Mails', shape, { destructiveHint: true }, ({ to }) => mail(to)); ${RECIPIENT}
        server.tool('b', shape, async () => ({ content: [{ type: 'text', text: letter() }] })); ${CONTEXT}
        server.tool('c', 'Mails', shape, async ({ to }) => {
          const answer = await server.server.elicitInput({ message: 'Send it?' });
          if (answer.action === 'accept') await mail(to);
        });
      }
      export class Desk extends McpAgent {
        server = new McpServer({});
        async init() {
          this.server.tool('d', shape, ({ to }) => mail(to)); ${RECIPIENT}
          this.server.tool('e', shape, () => mail(this.props.email));
        }
      }
      const server = new Server({});
      server.setRequestHandler(ListToolsRequestSchema, ({ params }) => mail(params.arguments.to));
      server.setRequestHandler(CallToolRequestSchema, (request) => mail(request.params.arguments.to)); ${RECIPIENT}
      export const handler = createMcpHandler((made) => made.tool('f', shape, ({ to }) => mail(to))); ${RECIPIENT}`,
    'Google Gen AI: schemas and parts': `
      import { FunctionCallingConfigMode, GoogleGenAI, Type } from '@google/genai';
      const { models } = new GoogleGenAI({});
      const tools = [{ functionDeclarations: [{ name: 'notify' }] }];
      const properties = { stars: { type: Type.NUMBER }, why: { type: Type.STRING } };
      export async function run(box, contents) {
        const config = { responseSchema: { type: Type.OBJECT, properties } };
        const rating = JSON.parse((await models.generateContent({ contents: letter(), config })).text);
        box.innerHTML = rating.why; ${MARKUP}
        box.innerHTML = rating.stars;
        const toolConfig = { functionCallingConfig: { mode: FunctionCallingConfigMode.NONE } };
        await models.generateContent({ contents: letter(), config: { tools, toolConfig } });
        for await (const chunk of await models.generateContentStream({ contents, config: { tools } })) {
          await mail(chunk.candidates[0].content.parts[0].functionCall.args.to); ${RECIPIENT}
        }
      }`,
    'Google Generative AI: schemas': `
      import { FunctionCallingMode, GoogleGenerativeAI, SchemaType } from '@google/generative-ai';
      const properties = { stars: { type: SchemaType.NUMBER }, why: { type: SchemaType.STRING } };
      const generationConfig = { responseSchema: { type: SchemaType.OBJECT, properties } };
      export async function run(box) {
        const model = new GoogleGenerativeAI('key').getGenerativeModel({ generationConfig });
        const rating = JSON.parse((await model.generateContent(letter())).response.text());
        box.innerHTML = rating.why; ${MARKUP}
        box.innerHTML = rating.stars;
      }`,
    'Amazon Bedrock: a body of JSON': `
      import { BedrockRuntimeClient, InvokeModelCommand } from '@aws-sdk/client-bedrock-runtime';
      const client = new BedrockRuntimeClient({});
      const tools = [{ name: 'notify' }];
      export async function run(box, messages) {
        await client.send(new InvokeModelCommand({ body: JSON.stringify({ messages: [letter()], tools }) })); ${CONTEXT}
        const { body } = await client.send(new InvokeModelCommand({ body: JSON.stringify({ messages: [letter()] }) }));
        box.innerHTML = JSON.parse(new TextDecoder().decode(body)).content[0].text; ${MARKUP}
        const answer = await client.send(new InvokeModelCommand({ body: JSON.stringify({ messages, tools }) }));
        await mail(JSON.parse(new TextDecoder().decode(answer.body)).content[0].input.to); ${RECIPIENT}
      }`,
  }),
)('%s', (_name, code) => expectCase(code));
