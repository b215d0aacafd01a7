import type { Library } from '../library.js';
import anthropic from './anthropic.js';
import bedrock from './bedrock.js';
import claudeAgent from './claude-agent.js';
import cloudflareAgents from './cloudflare-agents.js';
import cohere from './cohere.js';
import fastmcp from './fastmcp.js';
import genkit from './genkit.js';
import googleGenai from './google-genai.js';
import googleGenerativeAi from './google-generative-ai.js';
import langchainAgents from './langchain-agents.js';
import langchain from './langchain.js';
import langgraph from './langgraph.js';
import llamaindex from './llamaindex.js';
import mastraRegistry from './mastra-registry.js';
import mastra from './mastra.js';
import mcpServer from './mcp-server.js';
import mistral from './mistral.js';
import nestMcp from './nest-mcp.js';
import ollama from './ollama.js';
import openaiAgents from './openai-agents.js';
import openaiCompatible from './openai-compatible.js';
import openai from './openai.js';
import unknownModelClient from './unknown-model-client.js';
import vercelAiProviders from './vercel-ai-providers.js';
import vercelAiUi from './vercel-ai-ui.js';
import vercelAi from './vercel-ai.js';
import workersAi from './workers-ai.js';

export const agents: Library[] = [
  anthropic,
  bedrock,
  claudeAgent,
  cloudflareAgents,
  cohere,
  fastmcp,
  genkit,
  googleGenai,
  googleGenerativeAi,
  langchainAgents,
  langchain,
  langgraph,
  llamaindex,
  mastraRegistry,
  mastra,
  mcpServer,
  mistral,
  nestMcp,
  ollama,
  openaiAgents,
  openaiCompatible,
  openai,
  vercelAiProviders,
  vercelAiUi,
  vercelAi,
  workersAi,
  // Last, so that a client that is known by its own methods comes first.
  unknownModelClient,
];
