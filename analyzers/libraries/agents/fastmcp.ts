import type { Library } from '../library.js';

export default {
  name: 'FastMCP',
  packages: ['fastmcp'],
  members: {
    'FastMCP().addTool()': {
      is: 'tool',
      handler: ['0.execute'],
      params: ['$arguments', { session: '$session', '*': '$plain' }],
      name: ['0.name'],
      schema: ['0.parameters'],
      description: ['0.description'],
    },
  },
} satisfies Library;
