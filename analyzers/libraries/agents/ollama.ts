import type { Library, Template } from '../library.js';
import { MEASURE } from '../common-roles.js';
import { chatMessage, functionTool } from './chat-completions.js';
import { reply, textOrJson } from './responses.js';

function response(text: Template): Template {
  const whole = reply({ message: chatMessage(text), response: text });
  return { ...whole, '[]': whole };
}

export default {
  name: 'Ollama',
  packages: ['ollama'],
  aliases: { $client: ['', 'Ollama()'] },
  members: {
    '$client.{chat,generate}()': textOrJson(
      {
        is: 'model',
        context: ['0.{messages,prompt,system,images}'],
        tools: ['0.tools'],
        plainTool: functionTool,
        schema: ['0.format'],
      },
      response,
    ),
    '$client.{embed,embeddings}()': MEASURE,
    '$client.{webSearch,webFetch}()': { is: 'source', what: 'a web page' },
  },
} satisfies Library;
