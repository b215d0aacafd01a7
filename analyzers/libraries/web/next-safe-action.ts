import type { Library, Template } from '../library.js';

const call: Template = {
  ctx: '$session',
  next: { '()': '$plain' },
  '*': '$input',
};

export default {
  name: 'next-safe-action',
  packages: ['next-safe-action'],
  aliases: { $client: ['createSafeActionClient()', '$client.*()'] },
  members: {
    '$client.{action,stateAction}()': { is: 'callback', at: '0', params: [call], responds: true },
  },
} satisfies Library;
