import type { Library, ModelRole, Selector, Template, Test } from '../library.js';
import { gives, under } from '../common-roles.js';
import { reply, toolCall } from './responses.js';

const runContext: Template = { context: '$session', toolInput: '$arguments', '*': '$plain' };
const item = { ...toolCall('arguments'), rawItem: toolCall('arguments') };

/** Runs the agent at `agent`. The agents that it can hand off to see the same conversation. */
function runOf(agent: Selector): ModelRole[] {
  const settings = `${agent}.().0`;
  const run: ModelRole = {
    is: 'model',
    context: ['1', ...under([settings], '{instructions,prompt,handoffDescription}')],
    tools: under([settings], '{tools,mcpServers,handoffs}', 'capabilities'),
    toolsOff: [{ at: `${settings}.modelSettings.toolChoice`, equals: ['none'] }],
    schema: [`${settings}.outputType`],
  };
  const isStructured: Test = { at: `${settings}.outputType` };
  const resultWith = (finalOutput: Template): Template =>
    reply({ finalOutput, newItems: [item], interruptions: [item], '[]': reply({ item }) });
  return [
    { ...run, when: isStructured, result: resultWith('$output') },
    { ...run, unless: isStructured, result: resultWith('$text') },
  ];
}

export default {
  name: 'OpenAI Agents SDK',
  packages: ['@openai/agents', '@openai/agents-core', '@openai/agents-openai'],
  aliases: {
    $agent: ['{Agent,SandboxAgent,RealtimeAgent}()', 'Agent.create()', '$agent.clone()'],
  },
  members: {
    'run()': runOf('0'),
    'Runner().run()': runOf('0'),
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
    '{hostedMcpTool,codeInterpreterTool,computerTool,shellTool,applyPatchTool}()': {
      is: 'hostedTool',
      acts: true,
    },
    'RunContext()': gives(runContext),
  },
} satisfies Library;
