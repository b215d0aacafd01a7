import type { Library } from '../library.js';
import { chatCompletion, chatMessage } from './chat-completions.js';
import { reply } from './responses.js';

const response = reply({ message: chatMessage, delta: reply({ message: chatMessage }) });

export default {
  name: 'Cohere',
  packages: ['cohere-ai'],
  aliases: { $client: ['{CohereClient,CohereClientV2}()', 'CohereClient().v2'] },
  members: {
    '$client.{chat,chatStream}()': {
      ...chatCompletion,
      context: ['0.{messages,message,preamble,chatHistory,documents}'],
      toolsOff: [{ at: '0.toolChoice', equals: ['NONE'] }],
      result: { ...response, '[]': response },
    },
  },
} satisfies Library;
