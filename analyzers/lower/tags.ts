import type { ts } from 'ts-morph';
import type { Context } from './context.js';
import type { Tag } from './ir.js';
import { commentsIn } from './syntax.js';

const TAGS = new Map<string, Tag>([
  ['untrusted', 'untrusted'],
  ['proposal', 'proposal'],
  ['authoriser', 'authoriser'],
  ['authorizer', 'authoriser'],
  ['privileged', 'privileged'],
  ['humanGated', 'humanGated'],
]);

const SPELLINGS = [...TAGS.keys()].map((name) => `@${name}`);
const TAG_AND_NEXT_WORD = /(?<=^|[\s*])@(\w+)(?![\w/-])(?=(?:[ \t]+([\w$]+))?)/g;
const PARAM_NAME = /@param\s+(?:\{.*?\}\s+)?\[?([\w$]+)/;

/** A tag, and the name that its line ties it to. */
export interface Mention {
  tag: Tag;
  /** `x` in `@param x @untrusted`. */
  parameter: string | undefined;
  /** `x` in `@untrusted x`, which may be prose. */
  nextWord: string | undefined;
}

const NO_MENTIONS: readonly Mention[] = [];

export function mayHaveTags(text: string): boolean {
  return SPELLINGS.some((spelling) => text.includes(spelling));
}

/** Reads comments as text, which spares parsing the JSDoc of every TypeScript file. */
export function mentionsOn(context: Context, nodes: readonly ts.Node[]): readonly Mention[] {
  if (!context.mayHaveTags) return NO_MENTIONS;
  return nodes
    .flatMap((node) => commentsIn(context.text.slice(node.pos, context.startOf(node))))
    .flatMap(([comment]) => (comment.startsWith('/**') ? comment.split('\n') : []))
    .flatMap(mentionsInLine);
}

function mentionsInLine(line: string): Mention[] {
  const param = PARAM_NAME.exec(line);
  return [...line.matchAll(TAG_AND_NEXT_WORD)].flatMap((match): Mention[] => {
    const tag = TAGS.get(match[1] ?? '');
    if (!tag) return [];
    if (tag !== 'untrusted' && tag !== 'proposal') {
      return [{ tag, parameter: undefined, nextWord: undefined }];
    }
    const parameter = param && param.index < match.index ? param[1] : undefined;
    return [{ tag, parameter, nextWord: match[2] }];
  });
}

/** The parameter that a mention is about, if any. */
export function subjectOf(mention: Mention, parameters: readonly string[]): string | undefined {
  return mention.parameter ?? parameters.find((name) => name === mention.nextWord);
}

export function addTags(
  context: Context,
  target: { tags?: Tag[] },
  mentions: readonly Mention[],
): void {
  for (const { tag } of mentions) {
    context.tags.add(tag);
    if (!target.tags?.includes(tag)) (target.tags ??= []).push(tag);
  }
}

/** Tags a declaration from the comments on `nodes`, less what they say of `parameters`. */
export function tagFrom(
  context: Context,
  target: { tags?: Tag[] },
  nodes: readonly ts.Node[],
  parameters: readonly string[] = [],
): void {
  if (!context.mayHaveTags) return;
  const own = mentionsOn(context, nodes).filter((mention) => !subjectOf(mention, parameters));
  addTags(context, target, own);
}
