import type { Token } from './tokenize.js';
import {
  afterName,
  closing,
  endAt,
  findOutermost,
  hasAt,
  inside,
  isName,
  join,
  made,
  split,
  sql,
  startsWith,
  type Tokens,
} from './tokens.js';

/** The access method that marks a table or index as a full-text one. */
export const FULL_TEXT = 'fulltext';

/** A column or constraint in Postgres syntax, and statements for what that cannot say in place. */
interface Element {
  definition?: Tokens;
  after: Tokens[];
}

const CONSTRAINT = 'constraint|primary|unique|foreign|check';
const COLUMN_OPTION = `${CONSTRAINT}|not|null|default|references|generated|as|comment|collate`;

/** Turns MySQL or SQLite DDL into Postgres DDL, keeping only what the catalogue records. */
export function rewriteDdl(tokens: Tokens): Tokens {
  if (startsWith(tokens, 'create virtual table')) return rewriteVirtualTable(tokens);
  if (startsWith(tokens, 'alter table')) return rewriteAlterTable(tokens);
  if (startsWith(tokens, 'rename table')) {
    const renames = split(tokens.slice(2)).map((pair) => {
      const to = endAt(pair, 'to');
      return sql`alter table ${pair.slice(0, to)} rename ${pair.slice(to)}`;
    });
    return join(renames, ';');
  }
  if (startsWith(tokens, 'drop index|trigger')) {
    const kept = tokens.slice(0, endAt(tokens, 'on'));
    return hasAt(tokens, 1, 'index') ? kept : sql`${kept} on any_table`;
  }
  const kind = findOutermost(tokens, 'table|view|index');
  if (!startsWith(tokens, 'create|alter') || kind < 0) return tokens;
  if (hasAt(tokens, kind, 'table')) return rewriteCreateTable(tokens, kind);
  if (hasAt(tokens, kind, 'index')) return rewriteCreateIndex(tokens, kind);
  const isQuery = findOutermost(tokens, 'as') >= 0;
  return isQuery ? sql`create view ${tokens.slice(nameAfter(tokens, kind))}` : tokens;
}

function nameAfter(tokens: Tokens, keyword: number): number {
  if (hasAt(tokens, keyword + 1, 'if not exists')) return keyword + 4;
  return keyword + (hasAt(tokens, keyword + 1, 'if exists') ? 3 : 1);
}

function rewriteCreateTable(tokens: Tokens, keyword: number): Tokens {
  const start = nameAfter(tokens, keyword);
  const open = afterName(tokens, start);
  const table = tokens.slice(start, open).map(asName);
  const rest = tokens.slice(open);
  if (startsWith(rest, 'like')) return sql`create table ${table} ( ${rest} )`;
  if (startsWith(rest, 'as')) return sql`create table ${table} ${rest}`;
  if (startsWith(rest, 'select')) return sql`create table ${table} as ${rest}`;
  if (!startsWith(rest, '(')) return tokens;
  const elements = split(inside(tokens, open)).map((element) => rewriteElement(table, element));
  const definitions = elements.flatMap(({ definition }) => (definition ? [definition] : []));
  const create = sql`create table ${table} ( ${join(definitions)} )`;
  return join([create, ...elements.flatMap(({ after }) => after)], ';');
}

function rewriteElement(table: Tokens, element: Tokens): Element {
  const open = element.findIndex(({ key }) => key === '(');
  if (startsWith(element, FULL_TEXT)) {
    const index = sql`create index on ${table} using ${made(FULL_TEXT)} ${keyColumns(element, open)}`;
    return { after: [index] };
  }
  // `key` and `index` are also names that SQLite allows for a column.
  const isIndex = startsWith(element, 'key|index|spatial') && isName(element[open + 1]);
  if (isIndex && open >= 1 && open <= 3) return { after: [] };
  if (element[0]?.kind === 'hole' && element.length === 1) {
    return { definition: sql`${element} unknown`, after: [] };
  }
  if (!startsWith(element, CONSTRAINT)) return rewriteColumn(table, element);
  const hasKeyword = startsWith(element, 'constraint');
  const isNamed = hasKeyword && !hasAt(element, 1, CONSTRAINT);
  const name = isNamed ? element.slice(0, 2) : [];
  const kind = element.slice(isNamed ? name.length : Number(hasKeyword));
  const columns = keyColumns(element, open);
  let definition = sql`check ( ${inside(element, open)} )`;
  if (startsWith(kind, 'primary')) definition = sql`primary key ${columns}`;
  if (startsWith(kind, 'unique')) definition = sql`unique ${columns}`;
  if (startsWith(kind, 'foreign')) definition = sql`foreign key ${columns} ${referenceOf(element)}`;
  return { definition: [...name, ...definition], after: [] };
}

/** Without prefix lengths, collations and directions. */
function keyColumns(tokens: Tokens, open: number): Tokens {
  return sql`( ${join(split(inside(tokens, open)).map((part) => part.slice(0, 1).map(asName)))} )`;
}

function referenceOf(tokens: Tokens): Tokens {
  const start = findOutermost(tokens, 'references');
  return start < 0 ? [] : tokens.slice(start, afterName(tokens, start + 1));
}

function rewriteColumn(table: Tokens, element: Tokens): Element {
  const name = element.slice(0, 1).map(asName);
  const find = (phrase: string): number => findOutermost(element, phrase, 1);
  const hasType = isName(element[1]) && !hasAt(element, 1, COLUMN_OPTION);
  const type = hasType && element[1]?.key !== 'set' ? element.slice(1, 2).map(quoted) : sql`text`;
  const definition = [...name, ...type, ...referenceOf(element)];
  if (hasAt(element, 1, 'enum (')) {
    definition.push(...sql`check ( ${name} in ( ${inside(element, 2)} ) )`);
  }
  if (find('primary|unique') >= 0) definition.push(...sql`unique`);
  for (
    let check = find('check (');
    check >= 0;
    check = findOutermost(element, 'check (', check + 1)
  ) {
    definition.push(...element.slice(check, closing(element, check + 1) + 1));
  }
  const generated = find('as (');
  if (generated >= 0) {
    definition.push(...sql`generated always as ( ${inside(element, generated + 1)} ) stored`);
  }
  const literalAfter = (keyword: string): Token | undefined => {
    const at = find(keyword);
    const token = at < 0 ? undefined : element[at + (hasAt(element, at + 1, '(') ? 2 : 1)];
    if (token?.kind === 'quoted') return { ...token, kind: 'string' };
    return token?.kind === 'string' || token?.kind === 'number' ? token : undefined;
  };
  const [value, comment] = [literalAfter('default'), literalAfter('comment')];
  if (value) definition.push(...sql`default ${value}`);
  const after = comment ? [sql`comment on column ${table} . ${name} is ${comment}`] : [];
  return { definition, after };
}

/** SQLite takes a string where a name is due. */
function asName(token: Token): Token {
  return token.kind === 'string' ? { ...token, kind: 'quoted' } : token;
}

function quoted(token: Token): Token {
  return { ...token, kind: 'quoted', text: token.text.toLowerCase(), key: '' };
}

function rewriteAlterTable(tokens: Tokens): Tokens {
  const start = nameAfter(tokens, 1);
  const end = afterName(tokens, start);
  const table = tokens.slice(start, end);
  return join(
    split(tokens.slice(end)).flatMap((action) => rewriteAction(table, action)),
    ';',
  );
}

function rewriteAction(table: Tokens, action: Tokens): Tokens[] {
  const alter = (change: Tokens): Tokens => sql`alter table ${table} ${change}`;
  const add = (element: Tokens): Tokens[] => {
    const { definition, after } = rewriteElement(table, element);
    return definition ? [alter(sql`add ${definition}`), ...after] : after;
  };
  const subject = action.slice(nameAfter(action, hasAt(action, 1, 'column') ? 1 : 0));
  // Adding a column that exists redefines it.
  if (startsWith(action, 'add|modify')) {
    return startsWith(subject, '(') ? split(inside(subject, 0)).flatMap(add) : add(subject);
  }
  if (startsWith(action, 'change')) {
    return [alter(sql`rename ${subject[0]} to ${subject[1]}`), ...add(subject.slice(1))];
  }
  if (startsWith(action, 'drop index|key|check')) return [alter(sql`drop constraint ${action[2]}`)];
  if (startsWith(action, 'drop primary|foreign key') || startsWith(action, 'rename index|key')) {
    return [];
  }
  if (startsWith(action, 'rename') && findOutermost(action, 'to') < 0) {
    return [alter(sql`rename to ${action.at(-1)}`)];
  }
  const isTableOption = startsWith(
    action,
    'engine|auto_increment|algorithm|lock|convert|default|character|charset|collate|comment',
  );
  return isTableOption ? [] : [alter(action)];
}

function rewriteCreateIndex(tokens: Tokens, keyword: number): Tokens {
  const on = findOutermost(tokens, 'on');
  const open = findOutermost(tokens, '(', on + 1);
  if (on < 0 || open < 0) return tokens;
  const name = tokens[nameAfter(tokens, keyword)];
  const target = sql`index ${name} on ${tokens.slice(on + 1, afterName(tokens, on + 1))}`;
  const columns = sql`${keyColumns(tokens, open)} ${tokens.slice(endAt(tokens, 'where'))}`;
  if (hasAt(tokens, 1, FULL_TEXT)) return sql`create ${target} using ${tokens[1]} ${columns}`;
  return sql`create ${hasAt(tokens, 1, 'unique') ? tokens[1] : []} ${target} ${columns}`;
}

/** `CREATE VIRTUAL TABLE search USING fts5(title, body, content='posts')` */
function rewriteVirtualTable(tokens: Tokens): Tokens {
  const using = endAt(tokens, 'using');
  const table = tokens.slice(nameAfter(tokens, 2), using);
  const parts = split(inside(tokens, using + 2));
  const names = parts.filter((part) => !hasAt(part, 1, '=')).map((part) => part.slice(0, 1));
  const content = parts.find((part) => startsWith(part, 'content ='))?.[2];
  const method = sql`using ${made(FULL_TEXT)}`;
  if (content?.text) {
    return sql`create table ${table} ${method} as select ${join(names)} from ${asName(content)}`;
  }
  const columns = names.map((name) => sql`${name.map(asName)} text`);
  return sql`create table ${table} ( ${join(columns)} ) ${method}`;
}
