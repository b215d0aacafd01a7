import { gives } from '../common-roles.js';
import type { Library, ModelRole, Selector, Template } from '../library.js';
import { reply, toolCall } from './responses.js';

const runContext: Template = { context: '$session', toolInput: '$arguments', '*': '$plain' };
const item = { ...toolCall('arguments'), rawItem: toolCall('arguments') };

const SETTINGS = '0.().0';
const SESSION_AGENT = 'this.RealtimeSession().0';

const run: ModelRole = {
  is: 'model',
  context: ['1', `${SETTINGS}.{instructions,prompt,handoffDescription}`],
  providerParams: [{ context: '=2.context' }],
  tools: [`${SETTINGS}.{tools,mcpServers,handoffs}`],
  toolsOff: [{ at: `${SETTINGS}.modelSettings.toolChoice`, equals: ['none'] }],
  schema: [`${SETTINGS}.outputType`],
  result: reply({
    finalOutput: '$output',
    newItems: [item],
    interruptions: [item],
    '[]': reply({ item }),
  }),
};

const sandboxRun: ModelRole = {
  ...run,
  when: { at: '0.SandboxAgent()' },
  defaultTools: { name: "the sandbox's shell and files" },
};

/** `given` is what the call itself adds to the conversation. */
function realtime(agent: Selector, ...given: Selector[]): ModelRole {
  return {
    is: 'model',
    context: [...given, `${agent}.().0.{instructions,prompt,handoffDescription}`],
    providerParams: [runContext],
    tools: [`${agent}.().0.{tools,mcpServers,handoffs}`],
    result: '$plain',
  };
}

export default {
  name: 'OpenAI Agents SDK',
  packages: [
    '@openai/agents',
    '@openai/agents-core',
    '@openai/agents-openai',
    '@openai/agents-realtime',
  ],
  aliases: {
    $agent: ['{Agent,SandboxAgent,RealtimeAgent}()', 'Agent.create()', '$agent.clone()'],
  },
  members: {
    'run()': [sandboxRun, run],
    'Runner().run()': [sandboxRun, run],
    'RealtimeSession().connect()': realtime(SESSION_AGENT),
    'RealtimeSession().{sendMessage,addImage,updateHistory}()': realtime(SESSION_AGENT, '0'),
    'RealtimeSession().updateAgent()': realtime('0'),
    'tool()': {
      is: 'tool',
      handler: ['0.execute'],
      params: ['$arguments', runContext],
      name: ['0.name'],
      schema: ['0.parameters'],
      description: ['0.description'],
      approval: ['0.needsApproval'],
    },
    'handoff()': {
      is: 'tool',
      when: { at: '1.onHandoff' },
      handler: ['1.onHandoff'],
      params: [runContext, '$arguments'],
      name: ['1.toolNameOverride'],
      schema: ['1.inputType'],
    },
    '{webSearchTool,fileSearchTool,imageGenerationTool,toolSearchTool}()': {
      is: 'hostedTool',
      acts: false,
    },
    '{hostedMcpTool,codeInterpreterTool,computerTool,shellTool,applyPatchTool}()': [
      {
        is: 'hostedTool',
        acts: false,
        when: { at: '0.{requireApproval,needsApproval}', equals: ['always', true] },
      },
      { is: 'hostedTool', acts: true },
    ],
    'RunContext()': gives(runContext),
  },
} satisfies Library;
