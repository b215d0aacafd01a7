/** One entry of a PostgREST select: `alias:name!hint(…)`, `...name(…)` or `name->key::type.sum()`. */
export interface SelectItem {
  name: string;
  /** Its key in the row. Empty when an embedded row is spread into its parent. */
  key: string;
  aggregate?: string;
  /** The select list of an embedded table. */
  embedded?: string;
  hints: string[];
}

export function parseSelectList(text: string): SelectItem[] {
  return splitList(text.replace(/\s+/g, '')).map(parseItem);
}

/** Splits at the commas that are outside parentheses. */
export function splitList(text: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '(') depth++;
    if (text[at] === ')') depth--;
    if (text[at] !== ',' || depth > 0) continue;
    items.push(text.slice(start, at));
    start = at + 1;
  }
  return [...items, text.slice(start)].filter(Boolean);
}

function parseItem(text: string): SelectItem {
  const [, spread, alias, rest = ''] = /^(\.\.\.)?(?:("[^"]*"|\w+):(?!:))?(.*)$/s.exec(text) ?? [];
  const aggregate = /(?:^|\.)(count|sum|avg|min|max)\(\)/.exec(rest);
  const open = aggregate && !rest.slice(0, aggregate.index).includes('(') ? -1 : rest.indexOf('(');
  const head = rest.slice(0, open >= 0 ? open : aggregate?.index).replace(/::\w+/g, '');
  const [path = '', ...hints] = head.replaceAll('"', '').split('!');
  const steps = path.split(/->>?/);
  const name = steps[0] ?? '';
  if (open >= 0) {
    return { name, key: spread ? '' : (alias ?? name), embedded: rest.slice(open + 1, -1), hints };
  }
  const key = alias ?? aggregate?.[1] ?? steps.at(-1) ?? name;
  return { name: name || '*', key, aggregate: aggregate?.[1], hints };
}
