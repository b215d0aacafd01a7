import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Context } from './context.js';
import type { Type, TypeDef } from './ir.js';
import { jsDocTags } from './jsdoc.js';
import { addTags, mentionsOn } from './tags.js';
import { lowerMembers, lowerType, lowerTypes } from './types.js';

type Declaration = ts.Node & { typeParameters?: readonly ts.TypeParameterDeclaration[] };

export function defineType(context: Context, name: string, node: Declaration, type: Type): void {
  const parameters = node.typeParameters?.map((parameter) => parameter.name.text) ?? [];
  let definition: TypeDef | undefined = context.types.get(name);
  if (definition) {
    definition.type = intersect(definition.type, type);
  } else {
    definition = { name, parameters, type, start: context.startOf(node), end: node.end };
    context.types.set(name, definition);
  }
  addTags(context, definition, mentionsOn(context, [node]));
}

export function lowerAlias(context: Context, node: ts.TypeAliasDeclaration): void {
  defineType(context, node.name.text, node, lowerType(context, node.type));
}

/** A `declare class` has no code, so it is an interface too. */
export function lowerInterface(
  context: Context,
  node: ts.InterfaceDeclaration | ts.ClassDeclaration,
): void {
  const type = lowerHeritage(context, node).reduce(intersect, lowerMembers(context, node.members));
  defineType(context, node.name?.text ?? 'default', node, type);
}

export function lowerHeritage(
  context: Context,
  node: ts.InterfaceDeclaration | ts.ClassLikeDeclaration,
): Type[] {
  return node.heritageClauses?.flatMap((clause) => lowerTypes(context, clause.types)) ?? [];
}

export function lowerTypedefs(context: Context, node: ts.Node): void {
  for (const tag of jsDocTags(context, [node])) {
    if (!compiler.isJSDocTypedefTag(tag) || !tag.name) continue;
    const name = tag.name.text;
    const type = lowerType(context, tag.typeExpression);
    context.types.set(name, { name, parameters: [], type, start: tag.pos, end: tag.end });
  }
}

function intersect(first: Type, second: Type): Type {
  if (first.kind !== 'intersection') return { kind: 'intersection', types: [first, second] };
  first.types.push(second);
  return first;
}
