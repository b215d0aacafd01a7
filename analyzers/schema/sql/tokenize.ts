import { HOLE } from '../model.js';
import type { Dialect } from './dialect.js';

export interface Token {
  kind: 'word' | 'quoted' | 'string' | 'number' | 'placeholder' | 'symbol' | 'hole';
  /** Without quotes and escapes. */
  text: string;
  /** What patterns match: a word in lower case, or a symbol. '' for the other kinds. */
  key: string;
  placeholder?: number | string;
  /** UTF-16 offsets; -1 in a token that a rewrite made. */
  start: number;
  end: number;
}

type Lexeme = Pick<Token, 'kind' | 'text' | 'placeholder'> & { length: number };

const LETTER = String.raw`A-Za-z_\u0080-\uffff${HOLE}`;
const WORD = new RegExp(`[${LETTER}][${LETTER}\\d$]*`, 'y');
const NAMED_PLACEHOLDER = new RegExp(`(?<![\\w:@\\])])[:@$]([${LETTER}][${LETTER}\\d]*)`, 'y');
const NUMBERED_PLACEHOLDER = /[$?](\d+)/y;
const NUMBER = /0x[\da-f]+|(?:\d+(?:\.(?!\.)\d*)?|(?<!\.)\.\d+)(?:e[+-]?\d+)?/iy;
const DOLLAR_QUOTE = /\$(?:[A-Za-z_]\w*)?\$/y;
const BRACKETED_NAME = /(?<![\w)\]])\[[\w ]+\]/y;
const STRING_PREFIX = /(?:[ebxn]|_utf8\w*)(?=')/iy;
/** `?` is a JSON operator before a key, and a placeholder everywhere else. */
const JSON_OPERATOR = /\?(?:\|(?!\|)|&|(?=\s*(?:'|\$\d)))|@\?/y;
const OPERATOR = /::|:=|\.\.|(?:(?!--|\/\*|@[A-Za-z_])[+\-*/<>=~!@#%^&|]){1,4}/y;
const BLANK = /\s+|--(?!> statement-breakpoint).*/y;
const BREAKPOINT = /--> statement-breakpoint/y;
const DELIMITER_COMMAND = /delimiter(?<=^[ \t]*delimiter)[ \t]+(\S+)[ \t]*$/imy;

/** Splits SQL of any of the three dialects. It never fails: what it does not know is a symbol. */
export function tokenize(text: string, dialect: Dialect = 'postgres'): Token[] {
  return new Tokenizer(text, dialect).run();
}

class Tokenizer {
  private at = 0;
  private nextPlaceholder = 0;
  private delimiter = ';';

  constructor(
    private readonly text: string,
    private readonly dialect: Dialect,
  ) {}

  run(): Token[] {
    const tokens: Token[] = [];
    while (this.at < this.text.length) {
      if (this.skipTrivia()) continue;
      const { kind, text, placeholder, length } = this.lexeme();
      const key = kind === 'word' || kind === 'symbol' ? text.toLowerCase() : '';
      tokens.push({ kind, text, key, placeholder, start: this.at, end: this.at + length });
      this.at += length;
    }
    return tokens;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  private skipTrivia(): boolean {
    const start = this.at;
    const blank = this.match(BLANK);
    const command = blank ? null : this.match(DELIMITER_COMMAND);
    this.delimiter = command?.[1] ?? this.delimiter;
    if (blank ?? command) this.at += (blank ?? command)?.[0].length ?? 0;
    else if (this.text.startsWith('/*', this.at)) this.skipBlockComment();
    else if (this.dialect === 'mysql') this.at += this.match(/#(?![>-]).*/y)?.[0].length ?? 0;
    return this.at > start;
  }

  private skipBlockComment(): void {
    const marks = /\/\*|\*\//g;
    marks.lastIndex = this.at + 2;
    let depth = 1;
    while (depth > 0) {
      const mark = marks.exec(this.text);
      if (!mark) break;
      if (mark[0] === '*/') depth--;
      else if (this.dialect === 'postgres') depth++;
    }
    this.at = depth > 0 ? this.text.length : marks.lastIndex;
  }

  private lexeme(): Lexeme {
    if (this.text.startsWith(this.delimiter, this.at)) return symbol(';', this.delimiter.length);
    const breakpoint = this.match(BREAKPOINT);
    if (breakpoint) return symbol(';', breakpoint[0].length);
    return this.quoted() ?? this.placeholder() ?? this.word() ?? this.number() ?? this.operator();
  }

  private quoted(): Lexeme | undefined {
    const tag = this.match(DOLLAR_QUOTE)?.[0];
    if (tag) {
      const end = this.text.indexOf(tag, this.at + tag.length);
      if (end < 0) return undefined;
      const text = this.text.slice(this.at + tag.length, end);
      return { kind: 'string', text, length: text.length + 2 * tag.length };
    }
    const prefix = this.match(STRING_PREFIX)?.[0] ?? '';
    const quote = this.text.charAt(this.at + prefix.length);
    const isMysql = this.dialect === 'mysql';
    if (quote === "'") return this.upTo(quote, 'string', prefix, isMysql || /^e$/i.test(prefix));
    if (quote === '"') return this.upTo(quote, 'quoted', '', isMysql);
    if (quote === '`') return this.upTo(quote, 'quoted', '', false);
    if (this.dialect === 'sqlite' && this.match(BRACKETED_NAME)) {
      return this.upTo(']', 'quoted', '', false);
    }
    return undefined;
  }

  private upTo(
    quote: string,
    kind: 'string' | 'quoted',
    prefix: string,
    hasBackslashEscapes: boolean,
  ): Lexeme | undefined {
    const first = this.at + prefix.length + 1;
    for (let at = first; at < this.text.length; at++) {
      const character = this.text[at];
      if (character === '\\' && hasBackslashEscapes) at++;
      else if (character === quote && this.text[at + 1] === quote) at++;
      else if (character === quote) {
        const text = this.text.slice(first, at).replaceAll(quote + quote, quote);
        const unescaped = hasBackslashEscapes ? text.replace(/\\(['"\\])/g, '$1') : text;
        return { kind, text: unescaped, length: at + 1 - this.at };
      }
    }
    return undefined;
  }

  private placeholder(): Lexeme | undefined {
    const numbered = this.match(NUMBERED_PLACEHOLDER);
    if (numbered) {
      const number = Number(numbered[1]);
      this.nextPlaceholder = Math.max(this.nextPlaceholder, number);
      return placeholder(numbered[0], number - 1);
    }
    const named = this.match(NAMED_PLACEHOLDER);
    if (named?.[1]) return placeholder(named[0], named[1].includes(HOLE) ? HOLE : named[1]);
    if (this.text.startsWith(`?${HOLE}`, this.at)) return placeholder(`?${HOLE}`, HOLE);
    if (this.text[this.at] !== '?' || this.match(JSON_OPERATOR)) return undefined;
    const number = this.nextPlaceholder++;
    // Drivers put a name in place of `??`.
    if (this.text[this.at + 1] === '?') return { kind: 'hole', text: HOLE, length: 2 };
    return placeholder('?', number);
  }

  private word(): Lexeme | undefined {
    const word = this.match(WORD)?.[0].split(this.delimiter)[0];
    if (!word) return undefined;
    const pieces = word.split(HOLE).filter((piece) => piece !== '');
    if (pieces.length === 0) return { kind: 'hole', text: HOLE, length: word.length };
    // `orders_${year}` is one name, but in `orders${filter}` the hole brings its own space.
    if (!word.includes(HOLE) || word.includes(`_${HOLE}`) || word.includes(`${HOLE}_`)) {
      return { kind: 'word', text: word, length: word.length };
    }
    if (word.startsWith(HOLE)) return { kind: 'hole', text: HOLE, length: 1 };
    const text = word.slice(0, word.indexOf(HOLE));
    return { kind: 'word', text, length: text.length };
  }

  private number(): Lexeme | undefined {
    const text = this.match(NUMBER)?.[0];
    return text ? { kind: 'number', text, length: text.length } : undefined;
  }

  private operator(): Lexeme {
    const run = (this.match(JSON_OPERATOR) ?? this.match(OPERATOR))?.[0];
    if (!run) return symbol(this.text.charAt(this.at), 1);
    // As in Postgres, `=-1` is `=` and `-1`.
    const text = /[~!@#%^&|]/.test(run) ? run : run.replace(/(?<=.)[+-]+$/, '');
    return symbol(text === '==' ? '=' : text, text.length);
  }
}

function symbol(text: string, length: number): Lexeme {
  return { kind: 'symbol', text, length };
}

function placeholder(text: string, value: number | string): Lexeme {
  return { kind: 'placeholder', text, placeholder: value, length: text.length };
}
