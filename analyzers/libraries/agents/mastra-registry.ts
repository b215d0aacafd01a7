import type { Library } from '../library.js';
import { methodOn } from '../recognisers.js';

/** Steps, tools and routes are handed the application's `Mastra`, and ask it for an agent. */
export default {
  name: 'Mastra registry',
  packages: ['@mastra/core'],
  aliases: { $handed: [] },
  members: {
    'Mastra()': { is: 'publish', channel: [], payload: ['0.agents'] },
    '$handed.getAgent()': { is: 'subscribe', channel: [], part: '-1.<0>', result: '$payload' },
  },
  mentions: /\.getAgent\(/,
  recognise: methodOn(/^mastra$/, '$handed', ['getAgent']),
} satisfies Library;
