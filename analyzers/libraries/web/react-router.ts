import type { Library } from '../library.js';
import { gives, sink } from '../common-roles.js';

export default {
  name: 'React Router and Remix',
  packages: ['react-router', 'react-router-dom', '@remix-run/*'],
  members: {
    '{json,data,defer}()': sink('api', '0'),
    '{LoaderFunctionArgs,ActionFunctionArgs}()': gives({ context: '$session', '*': '$input' }),
    '{createCookieSessionStorage,createSessionStorage}().getSession()': gives('$session'),
  },
} satisfies Library;
