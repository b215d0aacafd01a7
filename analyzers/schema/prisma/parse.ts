import type { Span } from '../../lower/ir.js';

export interface Attribute {
  /** Without `@` or `@@`. */
  name: string;
  /** The names, numbers and strings of each argument; '' is the key of those with no name. */
  args: Map<string, string[]>;
  /** Its first argument is a call, such as `now()`. */
  isComputed: boolean;
}

/** A field, or a value of an enum. */
export interface Member extends Span {
  name: string;
  type: string;
  isList: boolean;
  attributes: Attribute[];
  /** Its `///` comments. */
  documentation: string;
}

export interface Block extends Span {
  kind: 'model' | 'view' | 'enum' | 'type' | 'datasource';
  name: string;
  namespace?: string;
  members: Member[];
  attributes: Attribute[];
}

interface Token extends Span {
  text: string;
}

const TOKEN =
  /\/\*[^]*?(?:\*\/|$)|\/\/.*|"(?:[^"\\\n]|\\.)*"|@{0,2}[\p{L}\p{N}_][\p{L}\p{N}_.-]*|-[\d.]+|\S|\n/gu;
const BLOCK_KINDS = ['model', 'view', 'enum', 'type', 'datasource'] as const;

/** Reads a schema of any Prisma version. A line that it cannot read costs no other. */
export function parsePrisma(text: string): Block[] {
  const blocks: Block[] = [];
  let namespace: string | undefined;
  let block: Block | undefined;
  let isInOtherBlock = false;
  let comments: string[] = [];
  for (const { tokens, documentation } of linesOf(text)) {
    const [first, second, third] = tokens;
    comments.push(...documentation);
    if (!first) continue;
    if (second && third?.text === '{') {
      const kind = BLOCK_KINDS.find((one) => one === first.text);
      if (first.text === 'namespace') namespace = second.text;
      else isInOtherBlock = !kind;
      const span = { start: first.start, end: second.end };
      block = kind && { kind, name: second.text, namespace, members: [], attributes: [], ...span };
      if (block) blocks.push(block);
    } else if (first.text === '}') {
      if (!block && !isInOtherBlock) namespace = undefined;
      if (block) block.end = first.end;
      block = undefined;
      isInOtherBlock = false;
    } else if (first.text.startsWith('@@')) block?.attributes.push(...attributesOf(tokens));
    else if (/^[\p{L}_]/u.test(first.text)) block?.members.push(memberOf(first, tokens, comments));
    comments = [];
  }
  return blocks;
}

function* linesOf(text: string): Generator<{ tokens: Token[]; documentation: string[] }> {
  let line = { tokens: [] as Token[], documentation: [] as string[] };
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith('///') || token.startsWith('/**')) line.documentation.push(token);
    if (token.startsWith('//') || token.startsWith('/*')) continue;
    if (token === '(') depth++;
    if (token === ')') depth--;
    // Arguments may span lines, but only after an opening or a comma.
    const continues = depth > 0 && /^[(,[:\]]$/.test(line.tokens.at(-1)?.text ?? '');
    if ((token === '\n' && !continues) || token === '}') {
      yield line;
      line = { tokens: [], documentation: [] };
      depth = 0;
    }
    if (token !== '\n') line.tokens.push({ text: token, start: index, end: index + token.length });
    if (token === '{' || token === '}') {
      yield line;
      line = { tokens: [], documentation: [] };
    }
  }
  yield line;
}

function memberOf(name: Token, tokens: Token[], comments: string[]): Member {
  const firstAttribute = tokens.findIndex(({ text }) => text.startsWith('@'));
  const type = tokens
    .slice(1, firstAttribute < 0 ? undefined : firstAttribute)
    .map(({ text }) => text);
  return {
    name: name.text,
    // A datasource's members are `key = "value"`.
    type: unquoted(type[type[0] === '=' ? 1 : 0] ?? ''),
    isList: type.includes('['),
    attributes: attributesOf(tokens),
    documentation: comments.join('\n'),
    start: name.start,
    end: tokens.at(-1)?.end ?? name.end,
  };
}

function attributesOf(tokens: Token[]): Attribute[] {
  const attributes: Attribute[] = [];
  let depth = 0;
  let lists = 0;
  let key = '';
  tokens.forEach(({ text }, index) => {
    const attribute = attributes.at(-1);
    const next = tokens[index + 1]?.text;
    if (text.startsWith('@')) {
      attributes.push({ name: text.replace(/^@+/, ''), args: new Map(), isComputed: false });
      [depth, lists, key] = [0, 0, ''];
    } else if (text === '(' || text === ')') depth += text === '(' ? 1 : -1;
    else if (text === '[' || text === ']') lists += text === '[' ? 1 : -1;
    else if (!attribute || depth !== 1 || text === ':') return;
    else if (text === ',') key = lists > 0 ? key : '';
    else if (next === ':') key = text;
    else {
      attribute.isComputed ||= next === '(' && lists === 0;
      attribute.args.set(key, [...(attribute.args.get(key) ?? []), unquoted(text)]);
    }
  });
  return attributes;
}

function unquoted(text: string): string {
  return text.startsWith('"') ? text.slice(1, -1).replace(/\\(["\\])/g, '$1') : text;
}
