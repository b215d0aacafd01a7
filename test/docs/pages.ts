import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { marked } from 'marked';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export function read(page) {
  return readFileSync(join(ROOT, page), 'utf8');
}

export function pagesIn(folder) {
  return readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`);
}

/** The page's markdown tokens of the given types, at any depth and in order. */
export function tokensOf(page, ...types) {
  const tokens = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => {
    if (types.includes(token.type)) tokens.push(token);
  });
  return tokens;
}
