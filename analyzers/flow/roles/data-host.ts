import type { ClassDescription, DataHost } from '../../libraries/data-layer.js';
import { locationOf, siteOf } from '../../values/site.js';
import type { LibraryAtom, Value } from '../../values/types.js';
import { atomsOf } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { type RoleScope, valueAt } from '../libraries/templates.js';
import { ancestryOf } from '../operations/class-members.js';
import { evaluateDecorators } from '../syntax/decorators.js';

/** What the model of an ORM or driver may ask of the interpreter. */
export function hostOf(scope: RoleScope): DataHost {
  const { run, site, isDiscarded } = scope;
  const { program } = run;
  const invoke = (callee: Value, args: Value[]): Value => {
    const mark = run.frame.effects.length;
    const result = run.callBack(callee, args, site);
    for (const frame of run.framesSince(mark)) program.queryBuilders.add(frame);
    return result;
  };
  return {
    catalogue: program.columns.databases.forFile(site.file.path),
    isDiscarded,
    invoke,
    valueAt: (path) => valueAt(scope, path),
    record: (callee, args) => {
      const outer = program.recording;
      const calls: LibraryAtom[] = [];
      program.recording = calls;
      invoke(callee, args);
      program.recording = outer;
      return calls;
    },
    describeClass: (value) => describeClass(run, value),
    locate: locationOf,
  };
}

function describeClass(run: Activation, value: Value): ClassDescription | undefined {
  const atom = atomsOf(value, 'class')[0] ?? atomsOf(value, 'object').find(({ of }) => of)?.of;
  if (!atom) return undefined;
  const fields = ancestryOf(atom).flatMap(({ def, file }) =>
    def.members
      .filter(({ kind, isStatic }) => kind === 'field' && !isStatic)
      .map(({ name, type, tags, decorators, ...span }) => ({
        name,
        site: siteOf(file, span),
        type,
        tags,
        decorators: evaluateDecorators(run, file, decorators),
      })),
  );
  const { def, file } = atom;
  const decorators = evaluateDecorators(run, file, def.decorators);
  return { name: def.name, site: siteOf(file, def), decorators, fields };
}
