import type { Library } from '../library.js';
import { toolCall } from './responses.js';

export default {
  name: 'Vercel AI SDK UI',
  packages: ['@ai-sdk/react', '@ai-sdk/vue', '@ai-sdk/svelte', 'ai/react'],
  members: {
    // The browser runs each tool that has no `execute` on the server.
    '{useChat,Chat}()': {
      is: 'tool',
      when: { at: '0.onToolCall' },
      handler: ['0.onToolCall'],
      params: [{ toolCall: toolCall('input', 'args') }],
    },
  },
} satisfies Library;
