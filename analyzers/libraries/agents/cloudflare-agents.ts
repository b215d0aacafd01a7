import type { Library } from '../library.js';
import { gives } from '../common-roles.js';
import { mailText } from '../readers/documents.js';

export default {
  name: 'Cloudflare Agents',
  packages: ['agents', '@cloudflare/ai-chat'],
  aliases: { $agent: ['{Agent,AIChatAgent,McpAgent}()'] },
  members: {
    // An instance is addressed by its name, which the application routes callers to.
    '$agent.{name,props}': gives('$session'),
    '$agent.messages': gives('$input'),
    'getMcpAuthContext()': gives('$session'),
    '$agent.mcp.{callTool,readResource}()': { is: 'source', what: "an MCP server's answer" },
    'AgentEmail().getRaw()': mailText(),
  },
} satisfies Library;
