import { ts } from 'ts-morph';

const isStatementIn = (node) => node.parent && 'statements' in node.parent && ts.isStatement(node);
const isArgument = (node) => node.parent?.arguments?.includes(node);
const isOperand = (node) =>
  isArgument(node) || node.parent?.initializer === node || node.parent?.right === node;

/** Each picks nodes of some kind, and gives what takes the place of one. `other` is another such. */
const MUTATIONS = [
  [isStatementIn, () => ''],
  [isStatementIn, (text) => `console.log('here');\n${text}`],
  [isStatementIn, (text) => `// A note.\n${text}`],
  [isStatementIn, (text) => `const added = (value) => value;\n${text}`],
  [isStatementIn, (text, other) => `${other}\n${text}`],
  [isOperand, () => `'plain'`],
  [isOperand, (_, other) => other],
  [isOperand, (text, other) => `(${text}) ?? (${other})`],
  [(node) => ts.isIfStatement(node.parent) && node.parent.expression === node, (it) => `!(${it})`],
  [ts.isPropertyAssignment, () => 'unused: 1'],
  [ts.isParameter, () => 'unused'],
  [ts.isNumericLiteral, () => '7'],
];

/** A text with one piece of its code changed. `pick(n)` chooses a whole number below `n`. */
export function mutated(file, text, pick) {
  const nodes = [];
  const collect = (node) => void (nodes.push(node), ts.forEachChild(node, collect));
  ts.forEachChild(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true), collect);
  const [applies, replace] = MUTATIONS[pick(MUTATIONS.length)];
  const candidates = nodes.filter(applies);
  if (candidates.length === 0) return text;
  const index = pick(candidates.length);
  const node = candidates[index];
  const other = candidates.at((index + pick(9) - 4) % candidates.length);
  const replacement = replace(node.getText(), other.getText());
  return text.slice(0, node.getStart()) + replacement + text.slice(node.end);
}
