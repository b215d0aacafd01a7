import type { Library, Role } from '../library.js';
import { gives, sink } from '../common-roles.js';

const provides: Role[] = [
  { is: 'publish', channel: ['origin'], payload: ['0.value'] },
  sink('screen', '0.children'),
];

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
    // Since React 19, a context is its own provider.
    'createContext()()': provides,
    'createContext().Provider()': provides,
    'useContext()': { is: 'subscribe', channel: ['0'], result: '$payload' },
    'useMemo()': { is: 'callback', at: '0', params: [], result: '$returned' },
  },
} satisfies Library;
