import { HOLE } from '../model.js';

const DOWN =
  /^[ \t]*--[ \t]*(?:migrate:down\b|\+(?:goose|migrate) down\b|down(?: migration)?[ \t]*$|\/\/@undo|!downs)/gim;
const UP =
  /^[ \t]*--[ \t]*(?:migrate:up\b|\+(?:goose|migrate) up\b|up(?: migration)?[ \t]*$|!ups)/gim;
const COPY_DATA = /^(copy\b.*\bfrom stdin\b.*;[ \t]*\n)([^]*?(?:^\\\.$|$(?![^])))/gim;
const COPY_COMMAND = /^[ \t]*\\(copy\b.*?);?$/gim;
const PSQL_COMMAND = /^[ \t]*\\[a-z!?].*$/gim;
const SUBSTITUTION = /\$\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/g;
const VERSIONED_COMMENT = /(\/\*!\d{5})([^]*?)\*\//g;

/** Blanks what is not SQL to be replayed. Everything else stays at its offset. */
export function maskScript(text: string): string {
  return withoutDownSections(text)
    .replace(COPY_DATA, (_, command: string, data: string) => command + blank(data))
    .replace(COPY_COMMAND, (line, command: string) => asStatement(line, command))
    .replace(PSQL_COMMAND, blank)
    .replace(VERSIONED_COMMENT, (_, opening: string, code: string) => `${blank(opening)}${code}  `);
}

/** Makes a hole of each `${…}` in the source of a template, and undoes its escapes. */
export function maskTemplate(text: string): string {
  return text
    .replace(SUBSTITUTION, (code) => HOLE.repeat(code.length))
    .replace(/\\`([^`]*)\\`/g, ' `$1` ');
}

export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** `\copy` needs no semicolon, so the statement moves into its backslash to make room for one. */
function asStatement(line: string, command: string): string {
  return `${command};`.padStart(line.indexOf('\\') + command.length + 1).padEnd(line.length);
}

function withoutDownSections(text: string): string {
  let result = '';
  for (const { index: start } of text.matchAll(DOWN)) {
    if (start < result.length) continue;
    UP.lastIndex = start;
    const end = UP.exec(text)?.index ?? text.length;
    result += text.slice(result.length, start) + blank(text.slice(start, end));
  }
  return result + text.slice(result.length);
}
