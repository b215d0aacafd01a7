import { gives } from '../common-roles.js';
import type { Library, Template } from '../library.js';

const call: Template = { ctx: '$session', '*': '$input' };

export default {
  name: 'tRPC',
  packages: ['@trpc/server'],
  aliases: {
    $builder: ['initTRPC', '$builder.{context,meta}()'],
    $procedure: [
      '$builder.create().procedure',
      '$procedure.{input,output,use,meta,concat,unstable_concat}()',
    ],
  },
  members: {
    '$procedure.{query,mutation,subscription}()': {
      is: 'callback',
      at: '0',
      params: [call],
      responds: true,
      result: { '()': '$returned' },
    },
    '$builder.create().router()': gives('=0'),
    // Server components call procedures directly.
    '$builder.create().createCallerFactory()': gives({ '()': '=0' }),
  },
} satisfies Library;
