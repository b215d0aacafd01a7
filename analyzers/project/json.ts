import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { type Gap, lineStartsOf, locate } from '../location.js';

export type JsonObject = Record<string, unknown>;

/** Reads JSON with comments. After an error, `value` holds whatever could be recovered. */
export function parseJson(file: string, text: string): { value: unknown; error?: Gap } {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return { value };
  const at = locate(file, lineStartsOf(text), first.offset, first.offset + first.length);
  return {
    value,
    error: { ...at, reason: `not valid JSON (${printParseErrorCode(first.error)})` },
  };
}

export function objectOf(value: unknown): JsonObject {
  return typeof value === 'object' && value !== null ? (value as JsonObject) : {};
}

/** The strings of a value that may be one string or a list. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}
