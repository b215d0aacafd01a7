import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'NestJS',
  packages: ['@nestjs/common'],
  members: {
    '{Get,Post,Put,Patch,Delete,All,Sse}().@decorates()': {
      is: 'callback',
      at: '0',
      params: [],
      responds: true,
    },
    'Logger().{log,verbose,debug,warn,error,fatal}()': sink('log', '*'),
  },
} satisfies Library;
