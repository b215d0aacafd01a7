import type { Library, ModelRole } from '../library.js';
import { MEASURE } from '../common-roles.js';
import { chatMessage, functionTool } from './chat-completions.js';
import { reply } from './responses.js';

const response = reply({ message: chatMessage });

export const ollamaCall: ModelRole = {
  is: 'model',
  context: ['0.{messages,prompt,system,images}'],
  tools: ['0.tools'],
  plainTool: functionTool,
  schema: ['0.format'],
  result: { ...response, '[]': response },
};

export default {
  name: 'Ollama',
  packages: ['ollama'],
  aliases: { $client: ['', 'Ollama()'] },
  members: {
    '$client.{chat,generate}()': ollamaCall,
    '$client.{embed,embeddings}()': MEASURE,
    '$client.{webSearch,webFetch}()': { is: 'source', what: 'a web page' },
  },
} satisfies Library;
