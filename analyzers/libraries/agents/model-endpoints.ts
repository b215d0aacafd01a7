import type { Library, ModelRole, Template } from '../library.js';
import { messagesCall } from './anthropic.js';
import { chatCompletion, completion } from './chat-completions.js';
import { candidates, searchTools } from './google-genai.js';
import { ollamaCall } from './ollama.js';
import { responsesCall } from './openai.js';
import { method, reply } from './responses.js';

/** A model's API, as any HTTP client reaches it. The JSON body of the request is argument 0. */
export interface ModelEndpoint {
  address: RegExp;
  /** Other services have such an address too, so the body must have all of these. */
  fields: string[];
  role: ModelRole;
}

/** It has no paths, since the `request` role of each HTTP client leads to it. */
export const MODEL_APIS: Library = { name: 'HTTP', packages: [], members: {} };

const generateContent: ModelRole = {
  is: 'model',
  context: ['0.{contents,systemInstruction,system_instruction}'],
  tools: ['0.tools'],
  toolsOff: [
    { at: '0.toolConfig.functionCallingConfig.mode', equals: ['NONE'] },
    { at: '0.tool_config.function_calling_config.mode', equals: ['NONE'] },
  ],
  readingTools: [...searchTools, { at: '0.{google_search,google_search_retrieval}' }],
  schema: ['0.{generationConfig,generation_config}.{responseSchema,response_schema}'],
  result: reply({ candidates }),
};

/** The address does not say whose format the reply has. */
const anyChat: ModelRole = {
  ...chatCompletion,
  context: ['0.{system,messages}'],
  toolsOff: [...(chatCompletion.toolsOff ?? []), ...(messagesCall.toolsOff ?? [])],
  result: { ...fieldsOf(ollamaCall.result), ...fieldsOf(messagesCall.result), ...completion },
};

/** No part of the path can be read. */
const UNREAD = /^[^/]*\/?$/;

export const MODEL_ENDPOINTS: ModelEndpoint[] = [
  endpoint(/\bchat\/completions\b/, [], chatCompletion),
  endpoint(/\/completions$/, ['prompt'], chatCompletion),
  endpoint(/(?:openai\.com|\/openai)\/v1\/responses$/, [], responsesCall),
  endpoint(/\bresponses$/, ['input'], responsesCall),
  endpoint(/anthropic\.com\/v1\/messages$/, [], messagesCall),
  endpoint(/\bmessages$/, ['model', 'messages'], messagesCall),
  endpoint(/:(?:generateContent|streamGenerateContent)$/, [], generateContent),
  endpoint(/\/models\//, ['contents'], generateContent),
  endpoint(/\bapi\/chat$/, ['model', 'messages'], ollamaCall),
  endpoint(/\bapi\/generate$/, ['model', 'prompt'], ollamaCall),
  endpoint(UNREAD, ['model', 'messages'], anyChat),
];

/** Source text that may ask a model with no import to show it. */
export const MENTIONS_MODEL_API =
  /chat\/completions|v1\/(?:messages|responses)|[gG]enerateContent|api\/generate|:11434/;

/** `fetch` gives the reply through `json()`, axios in `data`, and other clients as it is. */
function endpoint(address: RegExp, fields: string[], role: ModelRole): ModelEndpoint {
  const body = role.result ?? '$text';
  const envelope = { ok: '$plain', statusText: '$plain', headers: '$plain' };
  const result = { ...fieldsOf(body), ...envelope, json: method(body), data: body };
  return { address, fields, role: { ...role, result } };
}

function fieldsOf(template: Template | undefined): Record<string, Template> {
  return typeof template === 'object' && !Array.isArray(template) ? template : {};
}
