import { test } from 'vitest';
import { expectCase } from './library-cases.js';

const CONTEXT = '// expect: no-untrusted-model-context';

test.each(
  Object.entries({
    'Vercel AI SDK': `
      import { generateText } from 'ai';
      const ask = (part) => generateText({ tools, messages: [{ role: 'user', content: [part] }] });
      export const file = (data) => ask({ type: 'file', data, mediaType: 'application/pdf' }); ${CONTEXT}
      export const text = (words) => ask({ type: 'text', text: words });`,
    OpenAI: `
      import OpenAI from 'openai';
      const ask = (part) => new OpenAI().responses.create({ tools, input: [{ role: 'user', content: [part] }] });
      export const image = (data) => ask({ type: 'input_image', image_url: \`data:image/png;base64,\${data}\` }); ${CONTEXT}
      export const text = (words) => ask({ type: 'input_text', text: words });`,
    Anthropic: `
      import Anthropic from '@anthropic-ai/sdk';
      const ask = (part) => new Anthropic().messages.create({ tools, messages: [{ role: 'user', content: [part] }] });
      export const file = (upload) => ask({ type: 'document', source: { type: 'base64', data: upload.toString('base64') } }); ${CONTEXT}
      export const text = (words) => ask({ type: 'text', text: words });`,
    Google: `
      import { createPartFromUri, GoogleGenAI } from '@google/genai';
      const ask = (part) => new GoogleGenAI({}).models.generateContent({ config: { tools }, contents: [part] });
      export const inline = (data) => ask({ inlineData: { data, mimeType: 'image/png' } }); ${CONTEXT}
      export const stored = (upload) => ask(createPartFromUri(upload.uri, upload.mimeType)); ${CONTEXT}
      export const text = (words) => ask({ text: words });`,
    Bedrock: `
      import { BedrockRuntime } from '@aws-sdk/client-bedrock-runtime';
      const ask = (part) => new BedrockRuntime().converse({ toolConfig: { tools }, messages: [{ role: 'user', content: [part] }] });
      export const file = (bytes) => ask({ document: { format: 'pdf', name: 'Upload', source: { bytes } } }); ${CONTEXT}
      export const text = (words) => ask({ text: words });`,
  }),
)('a file in a message is untrusted: %s', (_name, code) =>
  expectCase(`import { tools } from 'house-tools';${code}`),
);
