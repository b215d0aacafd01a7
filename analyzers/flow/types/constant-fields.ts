import type { ClassDef, Expression } from '../../lower/ir.js';
import type { SourceFile } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import { constant, tupleOf } from '../../values/value.js';
import type { Program } from '../activation.js';

type Member = ClassDef['members'][number];

const known = new WeakMap<Member, Value | undefined>();

/**
 * A field that is declared as a list of names and never changed, such as the columns that a
 * repository selects. The declaration still shows it when a shared frame has blurred the instance.
 */
export function constantListOf(
  program: Program,
  member: Member,
  file: SourceFile,
): Value | undefined {
  if (program.assignedProperties.has(member.name)) return undefined;
  if (!known.has(member)) known.set(member, readList(program, member, file));
  return known.get(member);
}

function readList({ project }: Program, member: Member, file: SourceFile): Value | undefined {
  const list = initialiserOf(member, file);
  if (list?.kind !== 'array' || list.items.length === 0) return undefined;
  const names = list.items.flatMap((it) =>
    it.kind === 'literal' && typeof it.value === 'string' ? constant(it.value) : [],
  );
  const text = project.textOf(file.path);
  const isChanged = ['.push(', '.unshift(', '.splice(', '['].some((it) =>
    text.includes(member.name + it),
  );
  return names.length === list.items.length && !isChanged ? tupleOf(names) : undefined;
}

/** Each initialiser is lowered to an assignment in the constructor. */
function initialiserOf(member: Member, { module }: SourceFile): Expression | undefined {
  const owner = module.classes.find(({ members }) => members.includes(member));
  const body = module.functions[owner?.constructorFunction ?? -1]?.body ?? [];
  for (const statement of body) {
    if (statement.kind !== 'expression' || statement.value.kind !== 'assign') continue;
    const { target, value } = statement.value;
    if (target.kind === 'member' && target.key === member.name) return value;
  }
  return undefined;
}
