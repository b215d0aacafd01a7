import { RegExpParser, visitRegExpAST, type AST } from '@eslint-community/regexpp';

interface Pattern {
  pattern: string;
  flags: string;
}

/** Whether a regular expression is anchored at both ends and matches no white space. */
export function allowsNoProse({ pattern, flags }: Pattern): boolean {
  const tree = parse(pattern, flags);
  if (!tree || flags.includes('m') || !tree.alternatives.every(isAnchored)) return false;
  let allowsSpace = false;
  const check = (node: AST.Node): void => {
    const isInClass = node.parent?.type.startsWith('CharacterClass') ?? false;
    if (!isInClass) allowsSpace ||= new RegExp(node.raw, flags.replace(/[gy]/g, '')).test(' \n\t');
  };
  visitRegExpAST(tree, {
    onCharacterEnter: check,
    onCharacterClassEnter: check,
    onCharacterSetEnter: check,
  });
  return !(allowsSpace as boolean);
}

function isAnchored({ elements }: AST.Alternative): boolean {
  return elements[0]?.raw === '^' && elements.at(-1)?.raw === '$';
}

function parse(pattern: string, flags: string): AST.Pattern | undefined {
  try {
    const mode = { unicode: flags.includes('u'), unicodeSets: flags.includes('v') };
    return new RegExpParser().parsePattern(pattern, 0, pattern.length, mode);
  } catch {
    // A pattern that is not valid constrains nothing.
    return undefined;
  }
}
