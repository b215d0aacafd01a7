import type { Library, ModelRole, Selector, SubscribeRole, Template } from '../library.js';
import { gives, under } from '../common-roles.js';
import { method } from './responses.js';
import { generation, plainTool } from './vercel-ai.js';

const context = {
  requestContext: '$session',
  runtimeContext: '$session',
  agent: { messages: '$input', resourceId: '$session', '*': '$plain' },
  mcp: { extra: { authInfo: '$session', '*': '$input' }, '*': '$plain' },
  '*': '$plain',
} satisfies Template;

const settings = ['this.Agent().0'];

const run: ModelRole = {
  is: 'model',
  context: ['0', '1.{instructions,system,context}', ...under(settings, 'instructions')],
  tools: [
    '1.{toolsets,clientTools}',
    ...under(settings, '{tools,agents,workflows,workspace,browser,skills}'),
  ],
  toolsOff: [
    { at: '1.toolChoice', equals: ['none'] },
    { at: '1.activeTools', isEmpty: true },
  ],
  toolsBackOn: ['1.prepareStep'],
  approvesAll: [{ at: '1.requireToolApproval', equals: [true] }],
  plainTool,
  schema: ['1.{structuredOutput,output,experimental_output}'],
  callbacks: [{ at: '1.{onFinish,onStepFinish}', params: [generation] }],
  result: generation,
};

/** A workflow is a channel that each step reads and writes. */
const workflow = ['origin'];

function step(at: Selector): SubscribeRole {
  const input = {
    inputData: '$payload',
    getInitData: method('$payload'),
    getStepResult: method('$payload'),
  };
  return {
    is: 'subscribe',
    channel: workflow,
    callback: { at, params: [{ ...context, ...input }] },
    republishes: ['0'],
  };
}

const STEPS = 'then,parallel,branch,foreach,dowhile,dountil';

const RUN =
  '{generate,stream,streamUntilIdle,network,generateLegacy,streamLegacy,generateVNext,streamVNext}()';

export default {
  name: 'Mastra',
  packages: ['@mastra/core'],
  aliases: {
    $workflow: ['createWorkflow()', `$workflow.{${STEPS},map,sleep,sleepUntil,commit}()`],
  },
  members: {
    [`Agent().${RUN}`]: run,
    'Mastra().getAgent()': gives('=this.().0.agents.<0>'),
    'Mastra().getAgentById()': gives('=this.().0.agents.*'),
    'Mastra().getWorkflow()': gives('=this.().0.workflows.<0>'),
    'createStep()': gives('=0'),
    [`$workflow.{${STEPS}}()`]: step('0.**.execute'),
    '$workflow.map()': step('0'),
    '$workflow.{createRun,createRunAsync}().{start,stream}()': {
      is: 'publish',
      channel: workflow,
      payload: ['0.inputData'],
    },
    'createTool()': {
      is: 'tool',
      handler: ['0.execute'],
      params: ['$arguments', context],
      alsoUnder: 'context',
      name: ['0.id'],
      schema: ['0.inputSchema'],
      description: ['0.description'],
      approval: ['0.requireApproval'],
    },
  },
} satisfies Library;
