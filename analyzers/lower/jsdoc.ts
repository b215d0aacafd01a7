import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';

/** `compiler.getJSDocTags` needs parent pointers, and sees only a node's last comment. */
interface Documented extends ts.Node {
  jsDoc?: ts.JSDoc[];
}

const NO_TAGS: readonly ts.JSDocTag[] = [];

export function jsDocTags(context: Context, nodes: readonly Documented[]): readonly ts.JSDocTag[] {
  if (!context.isJavaScript) return NO_TAGS;
  return nodes.flatMap((node) => node.jsDoc ?? []).flatMap((comment) => comment.tags ?? []);
}

/** The annotation of a declaration, or the `@type` in the comments on `nodes`. */
export function declaredType(
  context: Context,
  annotation: ts.TypeNode | undefined,
  nodes: readonly ts.Node[],
): ts.TypeNode | undefined {
  if (annotation || !context.isJavaScript) return annotation;
  return jsDocTags(context, nodes).find(compiler.isJSDocTypeTag)?.typeExpression;
}

/** A destructured parameter has no name, so its `@param` is found by position. */
export function parameterType(
  tags: readonly ts.JSDocTag[],
  { name }: ts.ParameterDeclaration,
  position: number,
): ts.TypeNode | undefined {
  if (tags.length === 0) return undefined;
  const params = tags.filter(compiler.isJSDocParameterTag);
  const tag = compiler.isIdentifier(name)
    ? params.find((param) => compiler.isIdentifier(param.name) && param.name.text === name.text)
    : params[position];
  return tag?.typeExpression;
}
