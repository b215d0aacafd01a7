import type { Library, ModelRole, ToolRole } from '../library.js';
import { MEASURE } from '../common-roles.js';
import { requestTo } from '../recognisers.js';
import { method, reply, toolCall } from './responses.js';

export const contentBlock = toolCall('input');

const message = reply({
  content: [{ ...contentBlock, parsed_output: '$output' }],
  parsed_output: '$output',
});
const delta = reply({ partial_json: '$arguments' });

/** A message, a stream of its events, or a tool runner that gives one message after another. */
const response = {
  ...message,
  '[]': { ...message, message, content_block: contentBlock, delta },
  finalMessage: method(message),
  runUntilDone: method(message),
  done: method(message),
  withResponse: method(reply({ data: message })),
};

const runContext = { toolUse: contentBlock, '*': '$plain' };

const tool: Omit<ToolRole, 'is'> = {
  handler: ['0.run'],
  params: ['$arguments', runContext],
  name: ['0.name'],
  schema: ['0.{inputSchema,input_schema}'],
  description: ['0.description'],
};

export const messagesCall: ModelRole = {
  is: 'model',
  context: ['0.{system,messages}'],
  tools: ['0.{tools,mcp_servers}', '0.messages.*.content.*[type=tool_addition].tool'],
  toolsOff: [{ at: '0.tool_choice.type', equals: ['none'] }],
  plainTool: tool,
  toolset: {
    when: { at: '0.type', contains: ['toolset'] },
    handler: ['0.run'],
    params: [runContext, contentBlock],
    name: ['0.type'],
  },
  readingTools: [{ at: '0.type', contains: ['web_search'] }],
  schema: ['0.{output_config,output_format}'],
  result: response,
};

export default {
  name: 'Anthropic',
  packages: ['@anthropic-ai/sdk', '@anthropic-ai/bedrock-sdk', '@anthropic-ai/vertex-sdk'],
  aliases: {
    $client: [
      '()',
      '{Anthropic,AnthropicBedrock,AnthropicVertex}()',
      '$client.withOptions()',
      '$client.beta',
    ],
    $schema: [
      '{zodOutputFormat,betaZodOutputFormat,jsonSchemaOutputFormat,betaJSONSchemaOutputFormat}()',
      'betaStandardSchemaOutputFormat()',
    ],
  },
  members: {
    '$client.messages.{create,parse,stream,toolRunner}()': messagesCall,
    '$client.messages.countTokens()': MEASURE,
    '{betaZodTool,betaTool,betaStandardSchemaTool}()': { is: 'tool', ...tool },
  },
  mentions: /\bmessages\s*\.(?:create|stream|parse)\(/,
  recognise: requestTo('messages', ['create', 'stream', 'parse'], ['model', 'messages']),
} satisfies Library;
