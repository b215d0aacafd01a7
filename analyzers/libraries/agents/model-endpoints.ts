import type { Library, ModelRole, Selector, Test } from '../library.js';
import { messagesCall } from './anthropic.js';
import { chatCompletion } from './chat-completions.js';
import { responsesCall } from './openai.js';
import { method, reply } from './responses.js';

const ENDPOINTS = new Map([
  ['/chat/completions', chatCompletion],
  ['/v1/responses', responsesCall],
  ['anthropic.com/v1/messages', messagesCall],
]);

export const asksModel: Test = { at: '0', contains: [...ENDPOINTS.keys()] };

/** What an SDK takes as its first argument is the JSON body of the request. */
function overHttp([endpoint, role]: [string, ModelRole]): ModelRole {
  const inBody = (selector: Selector): Selector => selector.replace(/^0\./, '1.body.');
  return {
    ...role,
    when: { at: '0', contains: [endpoint] },
    context: role.context.map(inBody),
    tools: role.tools?.map(inBody),
    webSearch: role.webSearch?.map(inBody),
    toolsOff: role.toolsOff?.map((test) => ({ ...test, at: inBody(test.at) })),
    schema: role.schema?.map(inBody),
    result: reply({ ok: '$plain', json: method(role.result ?? '$text') }),
  };
}

export default {
  name: 'Model APIs called with fetch',
  packages: ['globalThis'],
  members: { 'fetch()': [...ENDPOINTS].map(overHttp) },
} satisfies Library;
