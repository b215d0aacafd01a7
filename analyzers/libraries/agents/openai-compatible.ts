import type { Library } from '../library.js';
import { MEASURE } from '../common-roles.js';
import { chatCompletion } from './chat-completions.js';

export default {
  name: 'Clients shaped like OpenAI',
  packages: [
    'groq-sdk',
    'together-ai',
    '@cerebras/cerebras_cloud_sdk',
    '@openrouter/sdk',
    'portkey-ai',
    '@posthog/ai',
  ],
  aliases: {
    $client: ['()', '{Groq,Together,Cerebras,OpenRouter,Portkey,OpenAI,AzureOpenAI}()'],
  },
  members: {
    '$client.chat.completions.{create,parse,stream}()': chatCompletion,
    '$client.chat.send()': chatCompletion,
    '$client.embeddings.create()': MEASURE,
  },
} satisfies Library;
