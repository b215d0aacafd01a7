import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'NestJS',
  packages: ['@nestjs/common', '@nestjs/graphql'],
  members: {
    '{Get,Post,Put,Patch,Delete,All,Sse,Query,Mutation,ResolveField}().@decorates()': {
      is: 'callback',
      at: '0',
      params: [],
      responds: true,
    },
    'Logger().{log,verbose,debug,warn,error,fatal}()': sink('log', '*'),
  },
} satisfies Library;
