import type { Library } from '../library.js';

export default {
  name: 'Twilio',
  packages: ['twilio'],
  aliases: { $client: ['()', 'Twilio()'] },
  members: {
    '$client.messages.create()': {
      is: 'action',
      what: 'sends a text message',
      recipient: ['0.to'],
    },
    '$client.calls.create()': { is: 'action', what: 'places a call', recipient: ['0.to'] },
  },
} satisfies Library;
