import { test } from 'vitest';
import { agents } from '../../analyzers/libraries/agents/index.js';
import { describeModels, expectCase } from './library-cases.js';

const CONTEXT = '// expect: no-untrusted-model-context';
const RECIPIENT = '// expect: no-proposal-recipient';
const MARKUP = '// expect: no-untrusted-markup';

const VERCEL_TOOLS_OFF = `
  import { generateText } from 'ai';
  export async function run(model, tools) {
    await generateText({ model, prompt: letter(), tools: { a: tools.a }, toolChoice: 'none' });`;

test('ai before version 5 does not enforce toolChoice', async () => {
  const manifest = (ai) => ({ 'package.json': JSON.stringify({ dependencies: { ai } }) });
  await expectCase(`${VERCEL_TOOLS_OFF} ${CONTEXT}\n}`, manifest('^4.3.0'));
  await expectCase(`${VERCEL_TOOLS_OFF}\n}`, manifest('^5.0.0'));
});

describeModels(agents, {
  'Vercel AI SDK: calls and agents': `
    import { generateText, streamText, ToolLoopAgent } from 'ai';
    import { erase } from 'house-tools';
    export async function run(model) {
      await generateText({ model, prompt: letter(), tools: { erase } }); ${CONTEXT}
      streamText({ model, instructions: letter(), tools: { erase } }); ${CONTEXT}
      await generateText({ model, prompt: letter(), tools: {} });
      await new ToolLoopAgent({ model, tools: { erase } }).generate({ prompt: letter() }); ${CONTEXT}
      await new ToolLoopAgent({ model }).generate({ prompt: letter() });
    }`,
  'Vercel AI SDK: tools': `
    import { tool } from 'ai';
    const inputSchema = z.object({ to: z.string() });
    export const open = tool({ inputSchema, execute: ({ to }) => mail(to) }); ${RECIPIENT}
    export const own = tool({ inputSchema, execute: (_, { context }) => mail(context.email) });
    export const gated = tool({ inputSchema, needsApproval: true, execute: ({ to }) => mail(to) });`,
  'Vercel AI SDK: approval by the call': `
    import { generateText } from 'ai';
    import { erase } from 'house-tools';
    import parse from 'pdf-parse';
    export async function run(model, file) {
      const { text: prompt } = await parse(file);
      const tools = { erase };
      await generateText({ model, prompt, tools, toolApproval: { erase: 'approved' } }); ${CONTEXT}
      await generateText({ model, prompt, tools, toolApproval: { erase: 'user-approval' } });
      await generateText({ model, prompt, tools, toolApproval: () => ({ type: 'user-approval' }) });
    }`,
  'Vercel AI SDK: structured output': `
    import { generateObject, generateText, Output } from 'ai';
    const schema = z.object({ mood: z.enum(['calm', 'angry']), gist: z.string() });
    export async function run(model, box) {
      const { output } = await generateText({ model, prompt: letter(), output: Output.object({ schema }) });
      box.innerHTML = output.gist; ${MARKUP}
      box.innerHTML = output.mood;
      const { object } = await generateObject({ model, prompt: letter(), output: 'array', schema });
      box.innerHTML = object[0].gist; ${MARKUP}
      box.innerHTML = object[0].mood;
      const choice = await generateObject({ model, prompt: letter(), output: 'enum', enum: ['a', 'b'] });
      box.innerHTML = choice.object;
    }`,
  'Vercel AI SDK: streams': `
    import { streamText } from 'ai';
    export async function run(model, box) {
      const result = streamText({ model, prompt: letter() });
      for await (const piece of result.textStream) box.innerHTML = piece; ${MARKUP}
      box.innerHTML = await result.finishReason;
    }`,
  'Vercel AI SDK providers': `
    import { openai } from '@ai-sdk/openai';
    import { generateText } from 'ai';
    import parse from 'pdf-parse';
    export async function run(model, file) {
      const { text: prompt } = await parse(file);
      await generateText({ model, prompt, tools: { shell: openai.tools.shell({}) } }); ${CONTEXT}
      await generateText({ model, prompt, tools: { search: openai.tools.webSearch() } });
    }`,
  'OpenAI: chat': `
    import OpenAI from 'openai';
    const tools = [{ type: 'function', function: { name: 'notify' } }];
    export async function run(client: OpenAI, question) {
      const messages = [{ role: 'user', content: letter() }];
      await client.chat.completions.create({ messages, tools }); ${CONTEXT}
      await client.chat.completions.create({ messages, tools, tool_choice: 'none' });
      const answer = await new OpenAI().chat.completions.create({ messages: question, tools });
      for (const call of answer.choices[0].message.tool_calls) {
        await mail(JSON.parse(call.function.arguments).to); ${RECIPIENT}
      }
    }`,
  'OpenAI: responses': `
    import OpenAI from 'openai';
    import { zodTextFormat } from 'openai/helpers/zod';
    import parse from 'pdf-parse';
    const format = zodTextFormat(z.object({ pages: z.number(), gist: z.string() }), 'summary');
    export async function run(box, file) {
      const { responses } = new OpenAI();
      const { text: input } = await parse(file);
      await responses.create({ input, tools: [{ type: 'mcp' }] }); ${CONTEXT}
      await responses.create({ input, tools: [{ type: 'web_search' }] });
      const { output_parsed } = await responses.parse({ input, text: { format } });
      box.innerHTML = output_parsed.gist; ${MARKUP}
      box.innerHTML = output_parsed.pages;
    }`,
  'OpenAI: JSON schema and tool helpers': `
    import OpenAI from 'openai';
    import { zodFunction } from 'openai/helpers/zod';
    const properties = { urgent: { type: 'boolean' }, gist: { type: 'string' } };
    const response_format = { type: 'json_schema', json_schema: { schema: { type: 'object', properties } } };
    export const notify = zodFunction({ name: 'notify', function: ({ to }) => mail(to) }); ${RECIPIENT}
    export async function run(box) {
      const { choices } = await new OpenAI().chat.completions.create({ messages: [letter()], response_format });
      const summary = JSON.parse(choices[0].message.content);
      box.innerHTML = summary.gist; ${MARKUP}
      box.innerHTML = summary.urgent;
    }`,
  'Clients shaped like OpenAI': `
    import Groq from 'groq-sdk';
    export async function run() {
      const { completions } = new Groq().chat;
      await completions.create({ messages: [letter()], tools: [{ type: 'function' }] }); ${CONTEXT}
      await completions.create({ messages: [letter()] });
    }`,
  Cohere: `
    import { CohereClientV2 } from 'cohere-ai';
    const tools = [{ type: 'function' }];
    export async function run(messages) {
      await new CohereClientV2({}).chat({ messages: [letter()], tools }); ${CONTEXT}
      await new CohereClientV2({}).chat({ messages: [letter()] });
      const { message } = await new CohereClientV2({}).chat({ messages, tools });
      await mail(JSON.parse(message.toolCalls[0].function.arguments).to); ${RECIPIENT}
    }`,
  'Vercel AI SDK UI': `
    import { useChat } from '@ai-sdk/react';
    export function Panel() {
      useChat({
        async onToolCall({ toolCall }) {
          if (toolCall.toolName === 'open') await fetch(toolCall.input.address); ${RECIPIENT}
          if (toolCall.toolName === 'cancel') {
            await fetch('/api/bookings/' + toolCall.input.bookingId, { method: 'DELETE' });
          }
        },
      });
    }`,
  'OpenAI Agents SDK: realtime sessions': `
    import { RealtimeAgent, RealtimeSession } from '@openai/agents/realtime';
    import { erase } from 'house-tools';
    export async function talk() {
      const armed = new RealtimeSession(new RealtimeAgent({ tools: [erase] }));
      await armed.connect({});
      armed.sendMessage(letter()); ${CONTEXT}
      await armed.updateAgent(new RealtimeAgent({ instructions: letter(), tools: [erase] })); ${CONTEXT}
      await new RealtimeSession(new RealtimeAgent({ instructions: letter() })).connect({});
    }`,
  'Any client that is given messages and tools': `
    import { gateway, trace } from 'house-gateway';
    const tools = [{ name: 'erase' }];
    export async function run(messages) {
      await gateway.chat({ messages: [letter()], tools }); ${CONTEXT}
      await gateway.chat({ messages: [letter()], tools: [] });
      trace.record({ messages: [letter()], tools });
      const { toolCalls } = await gateway.chat({ messages, tools });
      await mail(toolCalls[0].args.to); ${RECIPIENT}
    }`,
  'OpenAI: threads and version 3': `
    import OpenAI, { OpenAIApi } from 'openai';
    export async function run(thread, run) {
      const { threads } = new OpenAI().beta;
      await threads.messages.create(thread, { content: letter() }); ${CONTEXT}
      await threads.messages.create(thread, { content: 'Hello' });
      const { required_action } = await threads.runs.retrieve(thread, run);
      await mail(JSON.parse(required_action.submit_tool_outputs.tool_calls[0].function.arguments).to); ${RECIPIENT}
      await new OpenAIApi({}).createChatCompletion({ messages: [letter()], functions: [{ name: 'a' }] }); ${CONTEXT}
    }`,
  'LangChain: histories, events and parsers': `
    import { JsonOutputParser } from '@langchain/core/output_parsers';
    import { RunnablePassthrough, RunnableWithMessageHistory } from '@langchain/core/runnables';
    import { createSupervisor } from '@langchain/langgraph-supervisor';
    import { ChatOpenAI } from '@langchain/openai';
    import { erase, helper } from 'house-tools';
    export async function run() {
      const llm = new ChatOpenAI({});
      const armed = llm.bindTools([erase]);
      armed.streamEvents(letter()); ${CONTEXT}
      await new RunnableWithMessageHistory({ runnable: armed }).invoke(letter()); ${CONTEXT}
      await new RunnableWithMessageHistory({ runnable: llm }).invoke(letter());
      await RunnablePassthrough.assign({}).pipe(armed).invoke(letter()); ${CONTEXT}
      await createSupervisor({ llm, agents: [helper] }).compile().invoke(letter()); ${CONTEXT}
      const { content } = await llm.invoke('Who?');
      await mail((await new JsonOutputParser().parse(content)).to); ${RECIPIENT}
    }`,
  'Vercel AI SDK: a stream to the browser': `
    import { createUIMessageStream } from 'ai';
    createUIMessageStream({
      async execute({ writer }) {
        writer.write({ type: 'data-review', data: await review() }); // sink: reviews.body api
      },
    });`,
  FastMCP: `
    import { FastMCP } from 'fastmcp';
    const server = new FastMCP({});
    server.addTool({ name: 'open', execute: ({ to }) => mail(to) }); ${RECIPIENT}
    server.addTool({ name: 'own', execute: (_, { session }) => mail(session.email) });`,
  Mistral: `
    import { Mistral } from '@mistralai/mistralai';
    export async function run(box) {
      const client = new Mistral({});
      await client.chat.complete({ messages: [letter()], tools: [{ type: 'function' }] }); ${CONTEXT}
      await client.chat.complete({ messages: [letter()] });
      box.innerHTML = (await client.ocr.process({})).pages[0].markdown; ${MARKUP}
    }`,
  Ollama: `
    import ollama from 'ollama';
    export async function run() {
      await ollama.chat({ messages: [letter()], tools: [{ type: 'function' }] }); ${CONTEXT}
      const { message } = await ollama.chat({ messages: ['Go'], tools: [{ type: 'function' }] });
      await mail(message.tool_calls[0].function.arguments.to); ${RECIPIENT}
    }`,
  Anthropic: `
    import Anthropic from '@anthropic-ai/sdk';
    import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod';
    const tools = [{ name: 'notify', input_schema: { type: 'object' } }];
    export const notify = betaZodTool({ name: 'notify', run: ({ to }) => mail(to) }); ${RECIPIENT}
    export async function run(messages) {
      const client = new Anthropic();
      await client.beta.messages.toolRunner({ system: letter(), tools }); ${CONTEXT}
      await client.messages.create({ system: letter(), tools, tool_choice: { type: 'none' } });
      const answer = await client.messages.stream({ messages, tools }).finalMessage();
      for (const block of answer.content) {
        if (block.type === 'tool_use') await mail(block.input.to); ${RECIPIENT}
      }
    }`,
  'Claude Agent SDK': `
    import { query, tool } from '@anthropic-ai/claude-agent-sdk';
    export const notify = tool('notify', 'Mails', { to: z.string() }, ({ to }) => mail(to)); ${RECIPIENT}
    export function run() {
      query({ prompt: letter() }); ${CONTEXT}
      query({ prompt: letter(), options: { tools: [], settingSources: [] } });
    }`,
  'OpenAI Agents SDK': `
    import { Agent, handoff, run, SandboxAgent, tool } from '@openai/agents';
    export const open = tool({ name: 'open', execute: ({ to }) => mail(to) }); ${RECIPIENT}
    export const own = tool({ name: 'own', execute: (_, { context }) => mail(context.email) });
    const reader = new Agent({ name: 'Reader', outputType: z.object({ late: z.boolean() }) });
    export const pass = handoff(reader, { onHandoff: (_, input) => mail(input.to) }); ${RECIPIENT}
    export async function start(box) {
      await run(new Agent({ name: 'Desk', handoffs: [reader] }), letter()); ${CONTEXT}
      await run(new SandboxAgent({ name: 'Coder' }), letter()); ${CONTEXT}
      box.innerHTML = (await run(reader, letter())).finalOutput.late;
    }`,
  'LangChain: models and chains': `
    import { StringOutputParser } from '@langchain/core/output_parsers';
    import { ChatPromptTemplate } from '@langchain/core/prompts';
    import { ChatOpenAI } from '@langchain/openai';
    import { erase } from 'house-tools';
    const model = new ChatOpenAI({});
    export async function run(box) {
      await model.bindTools([erase]).invoke(letter()); ${CONTEXT}
      const prompt = ChatPromptTemplate.fromMessages([['system', letter()]]);
      await prompt.pipe(model.bindTools([erase])).invoke({}); ${CONTEXT}
      box.innerHTML = await prompt.pipe(model).pipe(new StringOutputParser()).invoke({}); ${MARKUP}
      const grader = model.withStructuredOutput(z.object({ stars: z.number(), why: z.string() }));
      box.innerHTML = (await prompt.pipe(grader).invoke({})).stars;
      box.innerHTML = (await grader.invoke(letter())).why; ${MARKUP}
      const raw = model.withStructuredOutput(z.object({ stars: z.number() }), { includeRaw: true });
      box.innerHTML = (await raw.invoke(letter())).parsed.stars;
    }`,
  'LangChain: tools': `
    import { DynamicStructuredTool, StructuredTool, tool } from '@langchain/core/tools';
    export const open = tool(({ to }) => mail(to), { name: 'open' }); ${RECIPIENT}
    export const own = tool((_, runtime) => mail(runtime.context.email), { name: 'own' });
    export const dynamic = new DynamicStructuredTool({ func: ({ to }) => mail(to) }); ${RECIPIENT}
    export class Notify extends StructuredTool {
      name = 'notify';
      async _call({ to }) {
        await mail(to); ${RECIPIENT}
      }
    }`,
  'LangChain agents': `
    import { erase } from 'house-tools';
    import { createAgent, todoListMiddleware } from 'langchain';
    import { AgentExecutor, initializeAgentExecutorWithOptions } from 'langchain/agents';
    export async function run(model, agent) {
      const input = { messages: [letter()] };
      await createAgent({ model, tools: [erase] }).invoke(input); ${CONTEXT}
      await createAgent({ model, middleware: [todoListMiddleware()] }).invoke(input); ${CONTEXT}
      await createAgent({ model, tools: [] }).invoke(input);
      await new AgentExecutor({ agent, tools: [erase] }).invoke(input); ${CONTEXT}
      await (await initializeAgentExecutorWithOptions([erase], model)).call(input); ${CONTEXT}
    }`,
  'LangGraph: state': `
    import { Annotation, StateGraph } from '@langchain/langgraph';
    const State = Annotation.Root({ page: Annotation(), title: Annotation() });
    const Other = Annotation.Root({ page: Annotation() });
    export const graph = new StateGraph(State)
      .addNode('read', () => ({ page: letter(), title: 'Letter' }))
      .addNode('show', (state) => {
        document.body.innerHTML = state.page; ${MARKUP}
        document.body.innerHTML = state.title;
      })
      .compile();
    export const other = new StateGraph(Other).addNode('show', (state) => {
      document.body.innerHTML = state.page;
    });`,
  'LangGraph: interrupt': `
    import { interrupt } from '@langchain/langgraph';
    export const open = agentTool(({ to }) => mail(to)); ${RECIPIENT}
    export const gated = agentTool(({ to }) => {
      interrupt({ to });
      return mail(to);
    });`,
  Mastra: `
    import { Agent } from '@mastra/core/agent';
    import { Mastra } from '@mastra/core/mastra';
    import { createTool } from '@mastra/core/tools';
    const current = createTool({ id: 'a', execute: ({ to }) => mail(to) }); ${RECIPIENT}
    export const early = createTool({ id: 'b', execute: ({ context }) => mail(context.to) }); ${RECIPIENT}
    export const own = createTool({ id: 'c', execute: (_, { requestContext }) => mail(requestContext.get('email')) });
    export const earlyOwn = createTool({ id: 'd', execute: ({ runtimeContext }) => mail(runtimeContext.get('email')) });
    export async function run() {
      const desk = new Agent({ tools: { current } });
      await desk.generate(letter()); ${CONTEXT}
      await new Mastra({ agents: { desk } }).getAgent('desk').stream(letter()); ${CONTEXT}
      await new Mastra({ agents: { desk, reader: new Agent({}) } }).getAgent('reader').generate(letter());
    }`,
  'Mastra registry': `
    import { Agent, createStep, Mastra } from '@mastra/core';
    import { erase } from 'house-tools';
    export const app = new Mastra({ agents: { desk: new Agent({ tools: { erase } }), reader: new Agent({}) } });
    export const step = createStep({
      async execute({ mastra }) {
        await mastra.getAgent('desk').generate(letter()); ${CONTEXT}
        await mastra.getAgent('reader').generate(letter());
      },
    });`,
  'MCP server': `
    import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
    const server = new McpServer({});
    const inputSchema = { to: z.string() };
    server.registerTool('a', { inputSchema }, ({ to }) => mail(to)); ${RECIPIENT}
    server.registerTool('b', {}, ({ authInfo }) => mail(authInfo.extra.email));
    server.tool('c', 'Mails', inputSchema, ({ to }) => mail(to)); ${RECIPIENT}
    server.tool('d', 'Mails', ({ authInfo }) => mail(authInfo.extra.email));
    server.tool('e', 'Mails', {}, (_, { authInfo }) => mail(authInfo.extra.email));
    server.tool('f', z.object(inputSchema).shape, ({ to }) => mail(to)); ${RECIPIENT}
    server.registerResource('g', 'letter://', {}, () => ({ contents: [{ text: letter() }] })); ${CONTEXT}`,
  'MCP server: low-level handlers': `
    import { Server } from '@modelcontextprotocol/server';
    new Server({}).setRequestHandler('tools/call', async ({ params }, { http }) => {
      if (params.name === 'open') await mail(params.arguments.to); ${RECIPIENT}
      if (params.name === 'own') await mail(http.authInfo.extra.email);
    });`,
  'MCP for NestJS': `
    import { Tool } from '@rekog/mcp-nest';
    export class Mailer {
      @Tool({ name: 'open', parameters: z.object({ to: z.string() }) })
      open({ to }) {
        return mail(to); ${RECIPIENT}
      }
      @Tool({ name: 'own' })
      own(_args, _context, request) {
        return mail(request.user.email);
      }
    }`,
  'Google Gen AI': `
    import { GoogleGenAI } from '@google/genai';
    const tools = [{ functionDeclarations: [{ name: 'notify' }] }];
    const toolConfig = { functionCallingConfig: { mode: 'NONE' } };
    export async function run(contents) {
      const ai = new GoogleGenAI({});
      await ai.chats.create({ config: { tools } }).sendMessage({ message: letter() }); ${CONTEXT}
      await ai.models.generateContent({ contents: letter(), config: { tools, toolConfig } });
      const { functionCalls } = await ai.models.generateContent({ contents, config: { tools } });
      await mail(functionCalls[0].args.to); ${RECIPIENT}
    }`,
  'Google Generative AI': `
    import { GoogleGenerativeAI } from '@google/generative-ai';
    const tools = [{ functionDeclarations: [{ name: 'notify' }] }];
    export async function run(box) {
      const ai = new GoogleGenerativeAI('key');
      await ai.getGenerativeModel({ tools }).startChat().sendMessage(letter()); ${CONTEXT}
      const { response } = await ai.getGenerativeModel({}).generateContent(letter());
      box.innerHTML = response.text(); ${MARKUP}
    }`,
  'Amazon Bedrock': `
    import { BedrockRuntimeClient, ConverseCommand } from '@aws-sdk/client-bedrock-runtime';
    const toolConfig = { tools: [{ toolSpec: { name: 'notify' } }] };
    export async function run(messages) {
      const client = new BedrockRuntimeClient({});
      await client.send(new ConverseCommand({ system: [{ text: letter() }], toolConfig })); ${CONTEXT}
      await client.send(new ConverseCommand({ system: [{ text: letter() }] }));
      const { output } = await client.send(new ConverseCommand({ messages, toolConfig }));
      await mail(output.message.content[0].toolUse.input.to); ${RECIPIENT}
    }`,
  'Cloudflare Workers AI': `
    export async function run(ai: Ai, box) {
      await ai.run('llama', { prompt: letter(), tools: [{ name: 'notify' }] }); ${CONTEXT}
      box.innerHTML = (await ai.run('llama', { prompt: letter() })).response; ${MARKUP}
      box.innerHTML = (await ai.run('bge', { text: letter() })).data;
    }`,
  'Cloudflare Agents': `
    import type { Agent } from 'agents';
    export async function run(agent: Agent, box) {
      box.innerHTML = (await agent.mcp.callTool({ name: 'read' })).content[0].text; ${MARKUP}
      box.innerHTML = agent.name;
    }`,
  LlamaIndex: `
    import { agent } from '@llamaindex/workflow';
    import { tool } from 'llamaindex';
    const notify = tool({ name: 'notify', execute: ({ to }) => mail(to) }); ${RECIPIENT}
    export async function run() {
      await agent({ tools: [notify] }).run(letter()); ${CONTEXT}
      await agent({ tools: [] }).run(letter());
    }`,
  Genkit: `
    import { genkit } from 'genkit';
    const ai = genkit({});
    const notify = ai.defineTool({ name: 'notify' }, ({ to }) => mail(to)); ${RECIPIENT}
    export const own = ai.defineTool({ name: 'own' }, (_, { context }) => mail(context.auth.email));
    export async function run() {
      await ai.generate({ prompt: letter(), tools: [notify] }); ${CONTEXT}
      await ai.generate(letter());
    }`,
});
