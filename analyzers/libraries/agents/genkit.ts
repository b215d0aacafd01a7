import type { Library, ModelRole, Selector, ToolRole } from '../library.js';
import { MEASURE } from '../common-roles.js';
import { reply, toolCall } from './responses.js';

const whole = reply({ output: '$output', toolRequests: [{ toolRequest: toolCall('input') }] });

function generation(settings: Selector): ModelRole {
  return {
    is: 'model',
    context: ['0', `${settings}.{system,prompt,messages,docs}`],
    tools: ['0.tools', `${settings}.tools`],
    toolsOff: [{ at: `${settings}.toolChoice`, equals: ['none'] }],
    schema: [`${settings}.output.schema`],
    result: { ...whole, response: whole, stream: [whole] },
  };
}

const tool: ToolRole = {
  is: 'tool',
  handler: ['1'],
  params: ['$arguments', { context: '$session', '*': '$plain' }],
  name: ['0.name'],
  schema: ['0.inputSchema'],
  description: ['0.description'],
};

export default {
  name: 'Genkit',
  packages: ['genkit'],
  aliases: { $ai: ['{genkit,Genkit}()'] },
  members: {
    '$ai.{generate,generateStream}()': generation('0'),
    '$ai.definePrompt()()': generation('this.definePrompt().0'),
    '$ai.definePrompt().stream()': generation('this.definePrompt().0'),
    '$ai.chat().{send,sendStream}()': generation('this.chat().0'),
    '$ai.{defineTool,dynamicTool}()': tool,
    '{tool,dynamicTool}()': tool,
    // An interrupt runs nothing: it hands the model's request back to the application.
    '$ai.defineInterrupt()': { is: 'hostedTool', acts: false },
    '$ai.defineFlow()': {
      is: 'callback',
      at: '1',
      params: ['$input', { context: '$session', '*': '$plain' }],
      result: '=1',
    },
    '$ai.{embed,embedMany}()': MEASURE,
  },
} satisfies Library;
