import type { Library } from '../library.js';
import { gives } from '../common-roles.js';

export default {
  name: 'React',
  packages: ['react', 'preact'],
  members: {
    '{memo,forwardRef,cache,useCallback,useDeferredValue,use}()': gives('=0'),
    'useState()': [
      { is: 'publish', channel: ['origin'], payload: ['0'] },
      { is: 'subscribe', channel: ['origin'], result: ['$payload', '@this.set'] },
    ],
    'useState().set()': { is: 'publish', channel: ['origin'], payload: ['0', '0.@returned'] },
    'useMemo()': { is: 'callback', at: '0', params: [], result: '$returned' },
  },
} satisfies Library;
