import type { FunctionDef, Module } from '../../lower/ir.js';
import { siteOf, type SourceFile } from '../../values/site.js';
import { edited, editsBetween, unedited } from './characters.js';
import { FarReachingEdit } from './far-reaching.js';
import { type Outline, outlineOf } from './outline.js';

export interface Edit {
  file: SourceFile;
  outline: Outline;
  oldText: string;
  newText: string;
  module: Module;
}

/** What has become of a file's functions. */
export interface Patch {
  outline: Outline;
  added: FunctionDef[];
  removed: FunctionDef[];
  changed: FunctionDef[];
  /** Those of the changed whose callers must call them again. */
  redeclared: FunctionDef[];
}

/**
 * Puts an edited module in the place of the old one. Values and frames all over the project hold
 * its functions and classes, so those that remain are updated and not replaced. A function in
 * `readOnce` is replaced if it has changed. The old module is spoilt, so no cache may still hold it.
 */
export function patch(edit: Edit, readOnce: ReadonlySet<FunctionDef>): Patch {
  const { file, module, outline: before } = edit;
  const { classes } = file.module;
  const outline = install(edit, readOnce);
  if (outline.fixed !== before.fixed) throw new FarReachingEdit('It changes a class or the like.');

  const result: Patch = { outline, added: [], removed: [], changed: [], redeclared: [] };
  const kept = new Map<FunctionDef, FunctionDef>();
  for (const [key, now] of outline.functions) {
    const old = before.functions.get(key);
    if (!old) {
      result.added.push(now.def);
      continue;
    }
    kept.set(now.def, overwrite(old.def, now.def));
    now.def = old.def;
    if (old.code !== now.code || old.header !== now.header) result.changed.push(old.def);
    if (old.header !== now.header) result.redeclared.push(old.def);
  }
  for (const [key, { def }] of before.functions) {
    // A stale closure may still be called on the way, and its code would index the wrong module.
    if (!outline.functions.has(key)) result.removed.push(overwrite(def, { ...def, ...NO_CODE }));
  }
  module.functions = module.functions.map((def) => kept.get(def) ?? def);
  module.classes = module.classes.map((def, index) => overwrite(classes[index] ?? def, def));
  return result;
}

const NO_CODE = { params: [], body: [], returns: undefined };

/** A function that is replaced must not have the site of the old one, by which closures are known. */
function install(edit: Edit, readOnce: ReadonlySet<FunctionDef>): Outline {
  const { file, outline: before, oldText, newText } = edit;
  const oldSites = new Set(file.module.functions.slice(1).map((def) => siteOf(file, def).id));
  let characters = editsBetween(oldText, newText).reduce(
    edited,
    file.characters ?? unedited(oldText),
  );
  file.module = edit.module;
  for (;;) {
    file.characters = characters;
    const outline = outlineOf(file);
    const replaced = [...outline.functions].filter(([key, { def, code }]) => {
      const old = before.functions.get(key);
      return old ? readOnce.has(old.def) && old.code !== code : oldSites.has(siteOf(file, def).id);
    });
    if (replaced.length === 0) return outline;
    for (const [, { def }] of replaced) {
      characters = edited(characters, { start: def.start, end: def.start + 1, length: 1 });
    }
  }
}

function overwrite<Def extends object>(old: Def, now: Def): Def {
  for (const field of Object.keys(old)) if (!(field in now)) Reflect.deleteProperty(old, field);
  return Object.defineProperties(old, Object.getOwnPropertyDescriptors({ ...now }));
}
