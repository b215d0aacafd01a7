import type { Library, ToolRole } from '../library.js';

/** Tools that a project declares with no SDK. It has no paths, since no import leads to them. */
export const OWN_TOOLS: Library = { name: 'Own tools', packages: [], members: {} };

/** The JSON-RPC method by which an MCP client calls a tool. */
export const TOOL_REQUEST = 'tools/call';

export const HANDLER_FIELDS = ['execute', 'handler', 'run', 'call', 'func', 'invoke'];
/** Only a tool has one of these. */
export const TOOL_SCHEMA_FIELDS = ['inputSchema', 'input_schema'];
/** Commands, routes and jobs have these too. */
export const COMMON_SCHEMA_FIELDS = ['parameters', 'schema'];
/** An object with one of these is an HTTP route. */
export const ROUTE_FIELDS = ['method', 'path', 'url'];

/** Source text that may declare a tool with no import to show it. */
export const MENTIONS_OWN_TOOL = /\btools\/call\b|\b(?:inputSchema|input_schema)\b/;

export const ownTool: Omit<ToolRole, 'is'> = {
  handler: HANDLER_FIELDS.map((field) => `0.${field}`),
  params: ['$arguments', '$session', '$session'],
  name: ['0.{name,id}'],
  schema: [...TOOL_SCHEMA_FIELDS, ...COMMON_SCHEMA_FIELDS, 'args'].map((field) => `0.${field}`),
  description: ['0.description'],
  approval: ['0.{needsApproval,requireApproval,requiresApproval,requiresConfirmation}'],
};
