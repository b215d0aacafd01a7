import type { ModelRole, Selector, Template, Test } from '../library.js';

type Fields = Record<string, Template>;

/** The parts of any SDK's response that the model does not write. */
const BOOKKEEPING: Fields = Object.fromEntries(
  [
    ...['id', 'type', 'role', 'model', 'status', 'index', 'created', 'warnings'],
    ...['usage', 'totalUsage', 'usageMetadata', 'usage_metadata', 'providerMetadata'],
    ...['finishReason', 'finish_reason', 'stopReason', 'stop_reason', 'done'],
    ...['toolCallId', 'toolUseId', 'call_id', 'callId'],
  ].map((field) => [field, '$plain']),
);

/** A part of a response. Fields that are not listed count as the model's free text. */
export function reply(fields: Fields = {}): Fields {
  return { ...BOOKKEEPING, ...fields, '*': '$text' };
}

/** A request to run a tool, whose arguments are under the given names. */
export function toolCall(...argumentFields: string[]): Fields {
  const args = argumentFields.map((field): [string, Template] => [field, '$arguments']);
  return reply({ name: '$toolName', toolName: '$toolName', ...Object.fromEntries(args) });
}

export function method(result: Template): Template {
  return { '()': result };
}

/**
 * The call that a model makes with and without a schema, for SDKs that return structured output
 * as JSON in the place of the text.
 */
export function textOrJson(
  call: ModelRole & { schema: [Selector] },
  response: (text: Template) => Template,
): ModelRole[] {
  const hasSchema: Test = { at: call.schema[0] };
  return [
    { ...call, when: hasSchema, result: response('$output') },
    { ...call, unless: hasSchema, result: response('$text') },
  ];
}
