import type { Library, Template } from '../library.js';
import { contentBlock } from './anthropic.js';
import { chatCompletion, completion } from './chat-completions.js';
import { toolCall } from './responses.js';

const ASKS = /^(?:chat|complete|generate|stream|create(?:Chat|Completion|Message))/;
const CONTEXT_FIELDS = ['messages', 'prompt'];

const call = toolCall('arguments', 'args', 'input');
const calls: Template = [{ ...call, function: call }];

/** A gateway, or one of a project's many providers, behind an interface like any SDK's. */
export default {
  name: 'Any client that is given messages and tools',
  packages: [],
  members: {
    'ask()': {
      ...chatCompletion,
      context: ['0.{system,systemPrompt,instructions,messages,prompt}'],
      result: { ...completion, content: [contentBlock], toolCalls: calls, tool_calls: calls },
    },
  },
  mentions:
    /\btools\b[^]{0,400}?\b(?:messages|prompt)\s*[:,}]|\b(?:messages|prompt)\b[^]{0,400}?\btools\s*[:,}]/,
  recognise({ names, args: [request] }) {
    const has = (field: string): boolean => request?.fields?.has(field) === true;
    const isMatch = has('tools') && CONTEXT_FIELDS.some(has) && ASKS.test(names.at(-1) ?? '');
    return isMatch ? 'ask' : undefined;
  },
} satisfies Library;
