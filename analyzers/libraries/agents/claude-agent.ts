import type { Library } from '../library.js';
import { gives } from '../common-roles.js';
import { contentBlock } from './anthropic.js';
import { reply } from './responses.js';

const message = reply({
  subtype: '$plain',
  session_id: '$plain',
  total_cost_usd: '$plain',
  structured_output: '$output',
  message: reply({ content: [contentBlock] }),
});

export default {
  name: 'Claude Agent SDK',
  packages: ['@anthropic-ai/claude-agent-sdk', '@anthropic-ai/claude-code'],
  members: {
    'query()': {
      is: 'model',
      context: ['0.prompt', '0.options.systemPrompt', '0.options.agents.*.prompt'],
      tools: ['0.options.{tools,mcpServers}'],
      defaultTools: {
        name: 'the built-in tools, and any that settings on disk add',
        unless: [
          { at: '0.options.tools', isEmpty: true },
          // Settings on disk may add MCP servers.
          { at: '0.options.{settingSources,strictMcpConfig}', isEmpty: true, equals: [true] },
        ],
      },
      schema: ['0.options.outputFormat'],
      callbacks: [{ at: '0.options.canUseTool', params: ['$toolName', '$arguments', '$plain'] }],
      result: { '[]': message, '*': '$text' },
    },
    'tool()': {
      is: 'tool',
      handler: ['3'],
      params: ['$arguments', '$plain'],
      name: ['0'],
      description: ['1'],
      schema: ['2'],
    },
    'createSdkMcpServer()': gives('=0.tools'),
  },
} satisfies Library;
