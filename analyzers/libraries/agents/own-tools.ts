import { under } from '../common-roles.js';
import type { Library, ToolRole } from '../library.js';

/** Tools that a project declares with no SDK. It has no paths, since no import leads to them. */
export const OWN_TOOLS: Library = { name: 'Own tools', packages: [], members: {} };

/** The JSON-RPC method by which an MCP client calls a tool. */
export const TOOL_REQUEST = 'tools/call';

/** The event in which OpenAI's streaming and realtime APIs give a whole tool call. */
export const TOOL_EVENT = 'response.function_call_arguments.done';

/** A tool's name, description and schema may be apart from its handler, under one of these. */
export const DEFINITION_FIELDS = ['definition', 'function'];
export const HANDLER_FIELDS = ['execute', 'handler', 'run', 'call', 'func', 'invoke'];
/** Only a tool has one of these. */
export const TOOL_SCHEMA_FIELDS = ['inputSchema', 'input_schema'];
/** Commands, routes and jobs have these too. */
export const COMMON_SCHEMA_FIELDS = ['parameters', 'schema'];
export const APPROVAL_FIELDS = [
  'needsApproval',
  'requireApproval',
  'requiresApproval',
  'requiresConfirmation',
];
/** An object with one of these is an HTTP route. */
export const ROUTE_FIELDS = ['method', 'path', 'url'];

/** Source text that may declare a tool with no import to show it. */
export const MENTIONS_OWN_TOOL =
  /\btools\/call\b|function_call_arguments|\b(?:inputSchema|input_schema)\b|\b(?:parameters|schema):[^]{0,1000}?\b(?:execute|handler)\s*[:(]/;

const DEFINITIONS = ['0', ...under(['0'], ...DEFINITION_FIELDS)];

export const ownTool: Omit<ToolRole, 'is'> = {
  handler: HANDLER_FIELDS.map((field) => `0.${field}`),
  params: ['$arguments', '$session', '$session'],
  name: under(DEFINITIONS, '{name,id}'),
  schema: under(DEFINITIONS, ...TOOL_SCHEMA_FIELDS, ...COMMON_SCHEMA_FIELDS, 'args'),
  description: under(DEFINITIONS, 'description'),
  approval: APPROVAL_FIELDS.map((field) => `0.${field}`),
};
