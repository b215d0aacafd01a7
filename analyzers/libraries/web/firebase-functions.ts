import type { Library } from '../library.js';

export default {
  name: 'Firebase callable functions',
  packages: ['firebase-functions'],
  aliases: { $https: ['', 'https'] },
  members: {
    '$https.onCall()': {
      is: 'callback',
      at: '-1',
      // Version 1 gives the caller in a second parameter.
      params: [{ auth: '$session', '*': '$input' }, '$session'],
      responds: true,
    },
  },
} satisfies Library;
