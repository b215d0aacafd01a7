import type { Library, Template } from '../library.js';
import { sink } from '../common-roles.js';

/** Decorators fill each parameter from the request. */
const MAX_PARAMS = 8;

export default {
  name: 'NestJS',
  packages: ['@nestjs/common', '@nestjs/graphql'],
  members: {
    '{Get,Post,Put,Patch,Delete,All,Sse,Query,Mutation,ResolveField}().@decorates()': {
      is: 'callback',
      at: '0',
      params: Array<Template>(MAX_PARAMS).fill('$input'),
      responds: true,
    },
    'Logger().{log,verbose,debug,warn,error,fatal}()': sink('log', '*'),
  },
} satisfies Library;
