import type { Library } from '../library.js';
import anthropic from './anthropic.js';
import bedrock from './bedrock.js';
import claudeAgent from './claude-agent.js';
import googleGenai from './google-genai.js';
import googleGenerativeAi from './google-generative-ai.js';
import langchainAgents from './langchain-agents.js';
import langchain from './langchain.js';
import mastra from './mastra.js';
import mcpServer from './mcp-server.js';
import mistral from './mistral.js';
import ollama from './ollama.js';
import openaiAgents from './openai-agents.js';
import openaiCompatible from './openai-compatible.js';
import openai from './openai.js';
import vercelAiProviders from './vercel-ai-providers.js';
import vercelAi from './vercel-ai.js';

export const agents: Library[] = [
  anthropic,
  bedrock,
  claudeAgent,
  googleGenai,
  googleGenerativeAi,
  langchainAgents,
  langchain,
  mastra,
  mcpServer,
  mistral,
  ollama,
  openaiAgents,
  openaiCompatible,
  openai,
  vercelAiProviders,
  vercelAi,
];
