import { groupBy } from '../../collections.js';
import type { FunctionDef } from '../../lower/ir.js';
import type { Project } from '../../project/project.js';
import { hashAll } from '../../values/identity.js';
import type { SourceFile } from '../../values/site.js';
import type { Summarised } from '../calls/frames.js';
import type { Frame } from '../effects.js';
import type { Engine } from '../engine.js';
import { applyConfigEntries } from '../program/config-entries.js';
import type { Entries } from '../program/entries.js';
import { Reach } from '../program/reach.js';
import { orderFiles } from '../program/relevance.js';
import { applyEdit } from './apply.js';
import { FarReachingEdit } from './far-reaching.js';
import { checkGifts } from './gifts.js';
import { type Outline, outlineOf } from './outline.js';
import type { Patch } from './patch.js';

/** How many of a function's first driven frames show what it does with a model's choices. */
const SAMPLES = 4;
/** New entries can displace others, but seldom more than once or twice over. */
const MAX_ROUNDS = 12;

/** Follows edits in a finished analysis, by running again only the frames that they affect. */
export class Reviser {
  private readonly outlines = new Map<SourceFile, Outline>();
  private readonly removed = new Set<FunctionDef>();
  /** The functions that may need an entry. */
  private readonly orphans = new Map<FunctionDef, SourceFile>();
  private makings = new Map<FunctionDef, number>();
  private roots: Frame[];

  constructor(
    private readonly engine: Engine,
    private readonly entries: Entries,
    private relevant: ReadonlySet<SourceFile>,
  ) {
    this.roots = entries.roots();
  }

  /** `project` has the same files, and differs only in the text of scripts. */
  apply(project: Project): void {
    const { engine } = this;
    const before = engine.project;
    engine.project = project;
    engine.memo.beginRevision();
    this.makings = this.makingsOfEntries();
    const files = [...engine.modules.files.values()];
    const edited = files.filter(({ path, module }) => project.modules.get(path) !== module);
    const mayShift = edited.some((file) => this.mayShiftRelevance(file, project));
    const patches = edited.map((file) => this.patch(file, before, project));
    if (
      !engine.columns.databases.follow(
        project,
        edited.map(({ path }) => path),
      )
    ) {
      throw new FarReachingEdit('It changes which database a file talks to.');
    }
    if (!engine.assignedProperties.update([...project.modules.values()])) {
      throw new FarReachingEdit('It changes which properties are assigned.');
    }
    applyConfigEntries(engine);
    const builders = [...engine.queryBuilders].filter((it) => !this.removed.has(it.callee.def));
    engine.memo.frozen = new Reach(builders).frames;
    for (const patch of patches) this.outdate(patch);
    if (mayShift) this.admitFiles();
  }

  /** Brings every frame up to date, and gives the outermost ones: the same list if none has changed. */
  settle(): Frame[] {
    const { engine } = this;
    const schemas = engine.definedSchemas.size;
    let rounds = 0;
    do {
      if (++rounds > MAX_ROUNDS) throw new FarReachingEdit('Its entries do not settle.');
      engine.memo.settle();
      if (engine.memo.hasNews) this.findRoots();
    } while (this.redoRevived() || this.renewEntries());

    const reach = this.entries.live;
    const { restarts } = engine.memo;
    checkGifts(engine.shared, (frame) => reach.frames.has(frame) || restarts.has(frame));
    if (engine.definedSchemas.size > schemas) throw new FarReachingEdit('It changes a table.');
    if ([...this.removed].some((def) => reach.functions.has(def))) {
      throw new FarReachingEdit('Something still holds a function that is gone.');
    }
    return this.roots;
  }

  private patch(file: SourceFile, before: Project, project: Project): Patch {
    const patch = applyEdit(
      this.engine,
      {
        file,
        outline: this.outlines.get(file) ?? outlineOf(file),
        oldText: before.textOf(file.path),
        newText: project.textOf(file.path),
        module: project.modules.get(file.path) ?? file.module,
      },
      before,
    );
    this.outlines.set(file, patch.outline);
    for (const def of patch.added) this.orphans.set(def, file);
    for (const def of patch.removed) this.removed.add(def);
    return patch;
  }

  private outdate({ changed, redeclared, removed }: Patch): void {
    const { memo, globals } = this.engine;
    const defs = new Set(changed);
    this.entries.withdraw(new Set(removed));
    memo.hasNews ||= removed.length > 0;
    for (const frame of memo.framesOf(new Set(removed))) memo.retire(frame);
    for (const frame of globals.frames) if (defs.has(frame.callee.def)) memo.redo(frame);
    for (const [def, frames] of groupBy(memo.framesOf(defs), ({ callee }) => callee.def)) {
      if (redeclared.includes(def)) {
        for (const frame of frames) memo.retire(frame);
        memo.reconsider(def);
      } else {
        for (const frame of frames) memo.redo(frame);
        memo.sample(frames.filter(({ isDriven }) => isDriven).slice(0, SAMPLES));
      }
    }
  }

  private mayShiftRelevance(file: SourceFile, { modules }: Project): boolean {
    const { dependencies } = modules.get(file.path) ?? file.module;
    return !this.relevant.has(file) || dependencies.join() !== file.module.dependencies.join();
  }

  /** A file that had nothing to say may have begun to, and so may those that import it. */
  private admitFiles(): void {
    const relevant = new Set(orderFiles(this.engine).relevant);
    if ([...this.relevant].some((file) => !relevant.has(file))) {
      throw new FarReachingEdit('A file no longer matters.');
    }
    for (const file of relevant) {
      if (this.relevant.has(file)) continue;
      for (const def of file.module.functions) this.orphans.set(def, file);
    }
    this.relevant = relevant;
  }

  /** Drops the frames that are no longer reached. */
  private findRoots(): void {
    const { entries, engine } = this;
    engine.memo.hasNews = false;
    const before = entries.live;
    this.roots = entries.roots();
    const { frames, functions } = entries.live;
    for (const frame of before.frames) {
      if (frames.has(frame)) continue;
      engine.memo.drop(frame as Summarised);
      const { def, site } = frame.callee;
      if (!functions.has(def)) this.orphans.set(def, site.file);
    }
  }

  /** An entry that had given way to a caller is needed again when that is gone. */
  private redoRevived(): boolean {
    const { memo } = this.engine;
    const revived = memo.outdated.filter((frame) => this.entries.live.frames.has(frame));
    for (const frame of revived) memo.redo(frame);
    return revived.length > 0;
  }

  /** Replaces the entries that are out of date, and tells whether there were any. */
  private renewEntries(): boolean {
    const { entries, engine } = this;
    const remade = [...this.makings].filter(([def, making]) => this.makingOf(def) !== making);
    if (this.redoMakers(remade.map(([def]) => def))) return true;
    const called = entries.calledBy(engine.memo.restarts.keys(), this.roots);
    const withdrawn = entries.withdraw(new Set([...remade.map(([def]) => def), ...called]));
    for (const { def, site } of withdrawn) this.orphans.set(def, site.file);
    if (withdrawn.length === 0 && !this.adoptOrphans()) return false;
    this.makings = this.makingsOfEntries();
    engine.memo.hasNews = true;
    return true;
  }

  /** The first analysis kept few versions of each closure, and the others may now be needed. */
  private redoMakers(defs: readonly FunctionDef[]): boolean {
    const { memo } = this.engine;
    const parents = new Set(this.entries.parentsOf(new Set(defs)));
    const makers = memo
      .framesOf(parents)
      .filter((it) => this.entries.live.frames.has(it) && !memo.restarts.has(it));
    for (const maker of makers) memo.redo(maker);
    return makers.length > 0;
  }

  /** Tells whether there were any. */
  private adoptOrphans(): boolean {
    const { orphans, entries } = this;
    const files = new Set(orphans.values());
    const homes = [...this.relevant].filter((file) => files.has(file));
    if (homes.length > 0) entries.resume();
    for (const file of homes) entries.cover(file, (def) => orphans.has(def));
    orphans.clear();
    return homes.length > 0;
  }

  private makingsOfEntries(): Map<FunctionDef, number> {
    return new Map(this.entries.functions.map((def) => [def, this.makingOf(def)]));
  }

  /** What an entry of the function is made from. */
  private makingOf(def: FunctionDef): number {
    const { closures, ownTools } = this.engine;
    return hashAll(ownTools.declarationOf(def)?.id ?? 0, closures.of(def));
  }
}
