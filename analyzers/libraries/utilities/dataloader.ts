import type { Library } from '../library.js';

export default {
  name: 'DataLoader',
  packages: ['dataloader'],
  aliases: { $loader: ['()'] },
  members: {
    '$loader.load()': { is: 'callback', at: 'this.().0', params: [['=0']], result: '$returned.0' },
    '$loader.loadMany()': { is: 'callback', at: 'this.().0', params: ['=0'], result: '$returned' },
  },
} satisfies Library;
