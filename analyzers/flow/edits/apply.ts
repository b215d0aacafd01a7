import type { Project } from '../../project/project.js';
import { codeSources } from '../../schema/files/sources.js';
import { functionAtom } from '../../values/atoms.js';
import { siteOf, type SourceFile } from '../../values/site.js';
import type { Engine } from '../engine.js';
import { isMigration } from '../program/relevance.js';
import { mentionsTools } from '../roles/own-tools.js';
import { TypeMeanings } from '../types/type-meanings.js';
import { FarReachingEdit } from './far-reaching.js';
import type { Outline } from './outline.js';
import { type Edit, type Patch, patch } from './patch.js';

/** Brings an edited file into the engine, if what other files rely on stays as it is. */
export function applyEdit(engine: Engine, edit: Edit, unedited: Project): Patch {
  const { file, outline: before } = edit;
  if (definesSchema(engine, file)) {
    throw new FarReachingEdit('The file defines tables.');
  }
  const meant = meaningfulTypes(engine, file, before);
  const shown = shownBy(unedited, file);
  const builders = [...engine.queryBuilders].map(({ callee }) => callee.def);
  const patched = patch(edit, new Set(builders));
  const { outline } = patched;
  engine.modules.forget();
  engine.declarations.forget();
  engine.types = new TypeMeanings(engine);

  if (meant !== meaningfulTypes(engine, file, outline)) {
    throw new FarReachingEdit('It changes a type that the analysis follows.');
  }
  if (shown !== shownBy(engine.project, file)) {
    throw new FarReachingEdit('It changes what the file is taken for.');
  }
  const names = [...before.exports.keys(), ...outline.exports.keys()];
  const rebound = names.filter((name) => before.exports.get(name) !== outline.exports.get(name));
  if (rebound.some((name) => engine.modules.isSought(file, name))) {
    throw new FarReachingEdit('It changes what another file imports.');
  }
  moveVariables(engine, file, before, outline);
  return patched;
}

/** The catalogue keeps locations, which would not move. No finding sits at a table in a string. */
function definesSchema({ columns: { databases } }: Engine, file: SourceFile): boolean {
  if (databases.statements.some(({ at }) => at.file === file.path)) return true;
  if (file.module.ddlStrings.length > 0) return false;
  const tables = databases.all.flatMap((catalogue) => catalogue.tables());
  const parts = tables.flatMap((table) => [table, ...table.columns]);
  return isMigration(file) || parts.some(({ definedAt }) => definedAt?.file === file.path);
}

/** What is read from a file's text and not by running it: the schema in it, and its kind. */
function shownBy(project: Project, file: SourceFile): string {
  const sources = codeSources(project, file.path, file.module);
  const kinds = [isMigration(file), mentionsTools(project.textOf(file.path))];
  return JSON.stringify([sources, kinds], (field, it: unknown) =>
    field === 'at' ? undefined : it,
  );
}

function meaningfulTypes({ types }: Engine, file: SourceFile, outline: Outline): string {
  return [...outline.types].flatMap(([print, type]) => (types.of(type, file) ? print : [])).join();
}

/** A new declaration shifts the slots of the others. */
function moveVariables(engine: Engine, file: SourceFile, before: Outline, now: Outline): void {
  const instance = engine.globals.instances.get(file);
  const [top] = file.module.functions;
  if (!instance || !top) return;
  const { cells, final, frame } = instance;
  const oldSlots = new Map(before.variables.map((name, slot) => [name, slot]));
  const origins = now.variables.map((name) => oldSlots.get(name) ?? -1);
  instance.final = origins.map((origin) => final[origin]);
  instance.cells = new Map();
  origins.forEach((origin, slot) => {
    const cell = cells.get(origin);
    if (cell) instance.cells.set(slot, cell);
  });
  // The top level spans the file, whatever was added at its ends.
  Object.assign(frame, { callee: functionAtom(top, siteOf(file, top), []) });
}
