import type { Library, ModelRole, Selector, Test } from '../library.js';
import { MEASURE } from '../common-roles.js';
import { methodOn } from '../recognisers.js';
import { completion, functionTool, toolCalls } from './chat-completions.js';

/** Models that embed or classify take `text`, and those that write take a conversation. */
const takesText: Test = { at: '1.text' };

function generation(input: Selector): ModelRole {
  return {
    is: 'model',
    context: [`${input}.{messages,prompt,input,instructions,image}`],
    tools: [`${input}.{tools,functions}`],
    plainTool: functionTool,
    schema: [`${input}.response_format`],
    result: { ...completion, tool_calls: toolCalls },
  };
}

export default {
  name: 'Cloudflare Workers AI',
  packages: ['globalThis', '@cloudflare/workers-types', '@cloudflare/ai', '@cloudflare/ai-utils'],
  members: {
    'Ai().run()': [
      { ...MEASURE, when: takesText },
      { ...generation('1'), unless: takesText },
    ],
    'Ai().toMarkdown()': { is: 'source', what: 'the text of a document', except: ['tokens'] },
    'runWithTools()': generation('2'),
  },
  mentions: /\bAI\s*\.run\(/,
  recognise: methodOn(/^AI$/, 'Ai()', ['run']),
} satisfies Library;
