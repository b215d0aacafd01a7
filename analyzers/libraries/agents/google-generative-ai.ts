import type { Library } from '../library.js';
import { MEASURE, under } from '../common-roles.js';
import { candidates, functionCall, searchTools } from './google-genai.js';
import { method, reply } from './responses.js';

/** Options may be given to the model, to the chat or to the call. */
const SETTINGS = ['this.().0', '0'];

const response = reply({
  text: method('$text'),
  functionCalls: method([functionCall]),
  candidates,
});

export default {
  name: 'Google Generative AI',
  packages: ['@google/generative-ai', '@google-cloud/vertexai'],
  aliases: {
    $constant: ['{SchemaType,FunctionCallingMode}.*'],
    $model: [
      '{GoogleGenerativeAI,VertexAI}().getGenerativeModel()',
      'VertexAI().preview.getGenerativeModel()',
      '{GenerativeModel,ChatSession}()',
      '$model.startChat()',
    ],
  },
  members: {
    '$model.{generateContent,generateContentStream,sendMessage,sendMessageStream}()': {
      is: 'model',
      context: ['0', 'this.().0.{systemInstruction,history}'],
      tools: under(SETTINGS, 'tools'),
      toolsOff: under(SETTINGS, 'toolConfig.functionCallingConfig.mode').map((at) => ({
        at,
        equals: ['NONE'],
      })),
      readingTools: searchTools,
      schema: under(SETTINGS, 'generationConfig.responseSchema'),
      result: { response, stream: [response] },
    },
    '$model.{embedContent,batchEmbedContents,countTokens}()': MEASURE,
  },
} satisfies Library;
