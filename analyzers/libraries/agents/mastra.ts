import type { Library, ModelRole, Selector, Template } from '../library.js';
import { under } from '../common-roles.js';
import { generation, plainTool } from './vercel-ai.js';

const context: Template = {
  requestContext: '$session',
  runtimeContext: '$session',
  agent: { messages: '$input', resourceId: '$session', '*': '$plain' },
  mcp: { extra: { authInfo: '$session', '*': '$input' }, '*': '$plain' },
  '*': '$plain',
};

function runOf(...agents: Selector[]): ModelRole {
  const settings = under(agents, 'Agent().0');
  return {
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
}

const RUN =
  '{generate,stream,streamUntilIdle,network,generateLegacy,streamLegacy,generateVNext,streamVNext}()';

export default {
  name: 'Mastra',
  packages: ['@mastra/core'],
  members: {
    [`Agent().${RUN}`]: runOf('this'),
    [`Mastra().{getAgent,getAgentById}().${RUN}`]: runOf('this.Mastra().0.agents.*'),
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
