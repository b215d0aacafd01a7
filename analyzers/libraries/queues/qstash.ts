import type { Library, Role } from '../library.js';
import { sink } from '../common-roles.js';

/** QStash delivers a message as a request to the address that it was published with. */
const delivers: Role[] = [
  { is: 'request', url: ['0[].url'], defaultMethod: 'POST' },
  sink('queue', '0[].body'),
];

export default {
  name: 'QStash',
  packages: ['@upstash/qstash'],
  members: {
    'Client().{publish,publishJSON,batch,batchJSON}()': delivers,
    'Client().queue().{enqueue,enqueueJSON}()': delivers,
    '{verifySignature,verifySignatureEdge,verifySignatureAppRouter}()': {
      is: 'value',
      result: '=0',
    },
  },
} satisfies Library;
