import type { Library, Role, Template, Test, ToolRole } from '../library.js';
import { methodOn } from '../recognisers.js';

/** The last parameter of a handler. Only the verified token in it comes from the application. */
const extra: Template = {
  authInfo: '$session',
  sessionId: '$plain',
  http: { authInfo: '$session', '*': '$input' },
  '*': '$input',
};

/** A handler that was registered with no input schema gets no arguments. */
function toolWith(hasSchema: Test, tool: Omit<ToolRole, 'is' | 'handler' | 'params'>): Role[] {
  const declared = {
    is: 'tool',
    handler: ['-1'],
    name: ['0'],
    ...tool,
  } satisfies Partial<ToolRole>;
  return [
    { ...declared, when: hasSchema, params: ['$arguments', extra] },
    { ...declared, unless: hasSchema, params: [extra] },
  ];
}

const answersModel: ToolRole = {
  is: 'tool',
  handler: ['-1'],
  params: [
    {
      params: { name: '$toolName', arguments: '$arguments', uri: '$arguments', '*': '$input' },
      '*': '$plain',
    },
    extra,
  ],
};

export default {
  name: 'MCP server',
  packages: [
    '@modelcontextprotocol/sdk',
    '@modelcontextprotocol/server',
    '@modelcontextprotocol/ext-apps',
    'mcp-handler',
    '@vercel/mcp-adapter',
  ],
  aliases: {
    $server: ['McpServer()'],
    $modelRequest: ['{CallToolRequestSchema,ReadResourceRequestSchema}'],
    $lowLevel: ['Server()', '$server.server'],
  },
  members: {
    '$server.registerTool()': toolWith(
      { at: '1.inputSchema' },
      { schema: ['1.inputSchema'], description: ['1.description'] },
    ),
    'registerAppTool()': toolWith(
      { at: '2.inputSchema' },
      { name: ['1'], schema: ['2.inputSchema'], description: ['2.description'] },
    ),
    '$server.tool()': toolWith(
      { at: '{1,2}.@schema' },
      { schema: ['{1,2}.@schema'], description: ['1'] },
    ),
    // What resources and prompts return also goes to the client's model.
    '$server.{registerResource,resource}()': {
      is: 'tool',
      handler: ['-1'],
      name: ['0'],
      params: ['$arguments', '$arguments', extra],
    },
    '$server.{registerPrompt,prompt}()': {
      is: 'tool',
      handler: ['-1'],
      name: ['0'],
      params: ['$input', extra],
    },
    // A request is named by its schema in version 1, and by its method after that.
    '$lowLevel.setRequestHandler()': [
      { ...answersModel, when: { at: '0[$modelRequest]' } },
      { ...answersModel, when: { at: '0', equals: ['tools/call', 'resources/read'] } },
    ],
    '$lowLevel.elicitInput()': { is: 'gate', result: '$input' },
    'createMcpHandler()': { is: 'callback', at: '0', params: ['@$server'] },
  },
  mentions: /\.(?:tool|registerTool)\(/,
  recognise: methodOn(/server$|^mcp$/i, '$server', ['tool', 'registerTool']),
} satisfies Library;
