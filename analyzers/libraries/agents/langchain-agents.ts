import type { Library, ModelRole } from '../library.js';
import { gives, under } from '../common-roles.js';
import { aiMessage } from './langchain.js';
import { reply } from './responses.js';

/** An executor's settings also hold the agent that it runs, with that agent's prompt. */
const SETTINGS = ['this.().0', 'this.().0.agent.().0'];
const state = reply({ messages: [aiMessage], structuredResponse: '$output' });

const run: ModelRole = {
  is: 'model',
  context: [
    '0',
    ...under(SETTINGS, '{systemPrompt,prompt,stateModifier,messageModifier,instructions}'),
    'this.().0.middleware.*.dynamicSystemPromptMiddleware().0',
    'this.initializeAgentExecutorWithOptions().2.agentArgs',
  ],
  tools: [
    ...under(
      SETTINGS,
      '{tools,subagents,agents}',
      '{llm,model}.bindTools().0',
      'middleware.*.tools',
    ),
    'this.initializeAgentExecutorWithOptions().0',
  ],
  approvesAll: [{ at: 'this.().0.interruptBefore.*', equals: ['tools'] }],
  approvesByName: {
    at: 'this.().0.middleware.*.humanInTheLoopMiddleware().0.interruptOn',
    equals: [true],
  },
  schema: ['this.().0.responseFormat'],
  result: { ...state, '[]': state },
};

export default {
  name: 'LangChain agents',
  packages: [
    'langchain',
    '@langchain/langgraph',
    '@langchain/langgraph-supervisor',
    '@langchain/classic',
    'deepagents',
  ],
  aliases: {
    $agent: [
      '{createAgent,createReactAgent,createDeepAgent,AgentExecutor}()',
      '{createToolCallingAgent,createOpenAIToolsAgent,createOpenAIFunctionsAgent}()',
      '{createStructuredChatAgent,initializeAgentExecutorWithOptions}()',
      'AgentExecutor.fromAgentAndTools()',
      'createSupervisor()',
      '$agent.{withConfig,compile}()',
    ],
    $setting: [
      '{humanInTheLoopMiddleware,dynamicSystemPromptMiddleware}()',
      '{toolStrategy,providerStrategy}()',
    ],
  },
  members: {
    '$agent.{invoke,stream,streamEvents,batch,call,run}()': run,
    'createMiddleware()': gives('=0'),
    '{todoListMiddleware,createFilesystemMiddleware,createSubAgentMiddleware}()': gives({
      tools: ['$plain'],
    }),
    'ToolNode()': gives('=0'),
  },
} satisfies Library;
