import type { Library } from '../library.js';

const READING_TOOLS = [
  ...['webSearch', 'webSearchPreview', 'fileSearch', 'xSearch', 'browserSearch', 'imageGeneration'],
  ...['webSearch_20250305', 'webSearch_20260209', 'perplexitySearch', 'parallelSearch'],
  ...['googleSearch', 'enterpriseWebSearch', 'googleMaps', 'vertexRagStore'],
  ...['toolSearch', 'toolSearchRegex_20251119', 'toolSearchBm25_20251119'],
];

export default {
  name: 'Vercel AI SDK providers',
  packages: ['@ai-sdk/*', 'ai'],
  aliases: {
    $provider: [
      '{openai,azure,anthropic,google,vertex,vertexAnthropic,bedrock,xai,groq,gateway}',
      '{createOpenAI,createAzure,createAnthropic,createGoogleGenerativeAI,createGoogle}()',
      '{createVertex,createVertexAnthropic,createAmazonBedrock,createXai,createGroq}()',
      'createGateway()',
    ],
  },
  members: {
    [`$provider.tools.{${READING_TOOLS.join()}}()`]: { is: 'hostedTool', acts: false },
    '$provider.tools.*()': { is: 'hostedTool', acts: true },
  },
} satisfies Library;
