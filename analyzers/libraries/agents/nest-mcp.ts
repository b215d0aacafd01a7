import type { Library } from '../library.js';
import { nodeRequest } from '../web/requests.js';

export default {
  name: 'MCP for NestJS',
  packages: ['@rekog/mcp-nest', '@nestjs-mcp/server'],
  members: {
    '{Tool,Resource,ResourceTemplate}().@decorates()': {
      is: 'tool',
      handler: ['0'],
      params: ['$arguments', { authInfo: '$session', '*': '$plain' }, nodeRequest],
      name: ['this.().0.name'],
      schema: ['this.().0.{parameters,paramsSchema}'],
      description: ['this.().0.description'],
    },
  },
} satisfies Library;
