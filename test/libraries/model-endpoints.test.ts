import { expect, test } from 'vitest';
import { expectCase } from './library-cases.js';

const CONTEXT = '// expect: no-untrusted-model-context';
const RECIPIENT = '// expect: no-proposal-recipient';

const PRELUDE = `
  import axios from 'axios';
  const tools = [{ type: 'function', name: 'erase' }];
  const post = (body) => ({ method: 'POST', body: JSON.stringify(body) });
  const { BASE } = process.env;`;

test.each([
  ['chat completions', `'https://llm.example/v1/chat/completions'`, 'messages'],
  ['responses', `BASE + '/responses'`, 'input'],
  ['messages', `BASE + '/v1/messages'`, 'messages'],
  ['generateContent', `BASE + '/models/small:generateContent?key=1'`, 'contents'],
  ['Ollama', `BASE + '/api/chat'`, 'messages'],
  ['an address that cannot be read', 'BASE', 'messages'],
])('a request to %s asks a model', async (_name, url, field) => {
  const { modelCalls } = await expectCase(`${PRELUDE}
    export async function run(model) {
      await fetch(${url}, post({ model, ${field}: [letter()], tools })); ${CONTEXT}
      await axios.post(${url}, { model, ${field}: [letter()], tools }); ${CONTEXT}
      await fetch(${url}, post({ model, ${field}: [(await review()).body] }));
    }`);
  expect(modelCalls.map(({ holdsTools }) => holdsTools)).toEqual([true, true, false]);
});

test("a reply's tool calls are the model's choices", () =>
  expectCase(`${PRELUDE}
    export async function withFetch() {
      const response = await fetch(BASE + '/chat/completions', post({ messages: ['Hi'], tools }));
      const { choices } = await response.json();
      await mail(JSON.parse(choices[0].message.tool_calls[0].function.arguments).to); ${RECIPIENT}
    }
    export async function withAxios(contents) {
      const client = axios.create({ baseURL: BASE });
      const { data } = await client.post('/models/small:generateContent', { contents, tools });
      await mail(data.candidates[0].content.parts[0].functionCall.args.to); ${RECIPIENT}
    }`));

test("another service's messages, and the application's own server, are no model", async () => {
  const { modelCalls } = await expectCase(`${PRELUDE}
    export async function run(model, messages, text) {
      await fetch('https://sms.example/v1/messages', post({ to: '1', text }));
      await fetch('https://forms.example/forms/1/responses');
      await fetch('/api/chat', post({ model, messages }));
    }`);
  expect(modelCalls).toEqual([]);
});

test('a configured address may be a model, though it falls back to a path', () =>
  expectCase(`${PRELUDE}
    export async function run(model) {
      await fetch(BASE ?? '/api/chat', post({ model, messages: [letter()], tools })); ${CONTEXT}
    }`));
