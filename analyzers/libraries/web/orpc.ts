import type { Library } from '../library.js';

export default {
  name: 'oRPC',
  packages: ['@orpc/server'],
  aliases: {
    $builder: [
      'os',
      '$builder.{$config,$context,$input,$meta,$route,errors,input,output,meta,route,use}()',
    ],
  },
  members: {
    '$builder.handler()': {
      is: 'callback',
      at: '0',
      params: [{ context: '$session', '*': '$input' }],
      responds: true,
    },
  },
} satisfies Library;
