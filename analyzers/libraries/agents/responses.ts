import type { Template } from '../library.js';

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
