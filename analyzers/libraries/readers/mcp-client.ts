import type { Library, SourceRole } from '../library.js';

const answer: SourceRole = {
  is: 'source',
  what: "an MCP server's answer",
  except: ['isError', 'type'],
};

export default {
  name: 'MCP clients',
  packages: ['@modelcontextprotocol/sdk', '@modelcontextprotocol/client', '@ai-sdk/mcp', 'ai'],
  aliases: { $client: ['{Client,createMCPClient,experimental_createMCPClient}()'] },
  members: { '$client.{callTool,readResource,getPrompt}()': answer },
} satisfies Library;
