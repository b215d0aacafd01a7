import type { ts } from 'ts-morph';
import type { Context } from './context.js';
import type { Expression, Span } from './ir.js';
import { Kind } from './syntax.js';

const MODIFIERS = 'or replace|temp|temporary|unique|unlogged|virtual|materialized|recursive';
const OBJECTS = 'table|view|index|type|function|procedure|trigger|policy|schema';
/** `Create table` in sentence case is prose. */
const DDL_VERB = /(?:^|[;\n]|\*\/)[ \t]*(?:CREATE|ALTER|DROP|create|alter|drop)\s/;
const DDL_STATEMENT = new RegExp(
  `\\b(?:create|alter|drop)\\s+(?:(?:${MODIFIERS})\\s+)*(?:${OBJECTS})\\s+\\S`,
  'i',
);
const SHORTEST_DDL = 'drop view v'.length;

export function noteDdl(context: Context, text: string, start: number, end: number): void {
  if (text.length >= SHORTEST_DDL && DDL_VERB.test(text) && DDL_STATEMENT.test(text)) {
    context.ddlStrings.push({ text, start: start + 1, end: end - 1 });
  }
}

export function lowerTemplateParts(
  context: Context,
  node: ts.TemplateLiteral,
  { start, end }: Span,
): { strings: string[]; values: Expression[] } {
  if (node.kind === Kind.NoSubstitutionTemplateLiteral) {
    noteDdl(context, node.text, start, end);
    return { strings: [node.text], values: [] };
  }
  const strings = [node.head.text];
  const values: Expression[] = [];
  for (const { expression, literal } of node.templateSpans) {
    values.push(context.lowerExpression(expression));
    strings.push(literal.text);
  }
  if (strings.some((part) => DDL_VERB.test(part))) {
    noteDdl(context, context.text.slice(start + 1, end - 1), start, end);
  }
  return { strings, values };
}
