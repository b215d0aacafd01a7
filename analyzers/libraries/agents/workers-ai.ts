import type { Library, ModelRole, Role, Selector } from '../library.js';
import { MEASURE } from '../common-roles.js';
import { completion, functionTool, toolCalls } from './chat-completions.js';
import { textOrJson } from './responses.js';

/** Models that embed or classify take `text`, and those that write take a conversation. */
const measures: Role = { ...MEASURE, when: { at: '1.text' } };

function generation(input: Selector): ModelRole[] {
  return textOrJson(
    {
      is: 'model',
      context: [`${input}.{messages,prompt,input,instructions,image}`],
      tools: [`${input}.{tools,functions}`],
      plainTool: functionTool,
      schema: [`${input}.response_format`],
    },
    (text) => ({ ...completion(text), response: text, tool_calls: toolCalls }),
  );
}

export default {
  name: 'Cloudflare Workers AI',
  packages: ['globalThis', '@cloudflare/workers-types', '@cloudflare/ai', '@cloudflare/ai-utils'],
  members: {
    'Ai().run()': [measures, ...generation('1')],
    'Ai().toMarkdown()': { is: 'source', what: 'the text of a document', except: ['tokens'] },
    'runWithTools()': generation('2'),
  },
} satisfies Library;
