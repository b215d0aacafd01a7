import type { Library, ModelRole, Selector, Template, Test } from '../library.js';
import { MEASURE } from '../common-roles.js';
import { reply, textOrJson, toolCall } from './responses.js';

export const functionCall = toolCall('args');

export function candidates(text: Template): Template {
  return [reply({ content: reply({ parts: [reply({ text, functionCall })] }) })];
}

export const searchTools: Test[] = [
  { at: '0.{googleSearch,googleSearchRetrieval,googleMaps,fileSearch,retrieval}' },
  { at: '0.type', equals: ['google_search', 'file_search'] },
];

function response(text: Template): Template {
  const whole = reply({ text, functionCalls: [functionCall], candidates: candidates(text) });
  return { ...whole, '[]': whole };
}

/** `settings` is where the `config` is given. */
function generation(settings: Selector): ModelRole[] {
  return textOrJson(
    {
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
    },
    response,
  );
}

function interaction(output_text: Template): Template {
  const steps = [toolCall('arguments')];
  return reply({ output_text, steps, outputs: steps });
}

export default {
  name: 'Google Gen AI',
  packages: ['@google/genai'],
  aliases: { $client: ['GoogleGenAI()'], $chat: ['$client.chats.create()', 'Chat()'] },
  members: {
    '$client.models.{generateContent,generateContentStream}()': generation('0'),
    '$chat.{sendMessage,sendMessageStream}()': generation('this.create().0'),
    '$client.interactions.create()': textOrJson(
      {
        is: 'model',
        context: ['0.{input,system_instruction}'],
        tools: ['0.{tools,agent}'],
        readingTools: searchTools,
        schema: ['0.response_format'],
      },
      interaction,
    ),
    '$client.models.{embedContent,countTokens}()': MEASURE,
  },
} satisfies Library;
