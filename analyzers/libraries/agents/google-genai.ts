import type { Library, ModelRole, Selector, Test } from '../library.js';
import { MEASURE } from '../common-roles.js';
import { requestTo } from '../recognisers.js';
import { reply, toolCall } from './responses.js';

export const functionCall = toolCall('args');

export const candidates = [reply({ content: reply({ parts: [reply({ functionCall })] }) })];

export const searchTools: Test[] = [
  { at: '0.{googleSearch,googleSearchRetrieval,googleMaps,fileSearch,retrieval}' },
  { at: '0.type', equals: ['google_search', 'file_search'] },
];

const response = reply({ functionCalls: [functionCall], candidates });

/** `settings` is where the `config` is given. */
function generation(settings: Selector): ModelRole {
  return {
    is: 'model',
    context: [
      '0.{contents,message}',
      '0.config.systemInstruction',
      `${settings}.history`,
      `${settings}.config.systemInstruction`,
    ],
    tools: ['0.config.tools', `${settings}.config.tools`],
    toolsOff: [
      { at: `${settings}.config.toolConfig.functionCallingConfig.mode`, equals: ['NONE'] },
    ],
    plainTool: { handler: ['0.callTool'], params: [[functionCall]] },
    readingTools: searchTools,
    schema: [`${settings}.config.{responseSchema,responseJsonSchema}`],
    result: { ...response, '[]': response },
  };
}

const steps = [toolCall('arguments')];

export default {
  name: 'Google Gen AI',
  packages: ['@google/genai'],
  aliases: {
    $client: ['GoogleGenAI()'],
    $chat: ['$client.chats.create()', 'Chat()'],
    $constant: ['{Type,FunctionCallingConfigMode}.*'],
  },
  members: {
    '$client.models.{generateContent,generateContentStream}()': generation('0'),
    '$chat.{sendMessage,sendMessageStream}()': generation('this.create().0'),
    '$client.interactions.create()': {
      is: 'model',
      context: ['0.{input,system_instruction}'],
      tools: ['0.{tools,agent}'],
      readingTools: searchTools,
      schema: ['0.response_format'],
      result: reply({ steps, outputs: steps }),
    },
    '{createPartFromUri,createPartFromBase64}()': { is: 'source', what: 'an uploaded file' },
    '$client.models.{embedContent,countTokens}()': MEASURE,
  },
  recognise: requestTo('models', ['generateContent', 'generateContentStream'], ['contents']),
} satisfies Library;
