import type { ClassDef, FunctionDef, Type } from '../../lower/ir.js';
import { functionAtom } from '../../values/atoms.js';
import { siteOf, type SourceFile } from '../../values/site.js';
import type { ClassAtom, FunctionAtom, Value } from '../../values/types.js';
import { INPUT, single, UNDEFINED, withField } from '../../values/value.js';
import type { Activation } from '../activation.js';
import type { Summarised } from '../calls/frames.js';
import type { Frame } from '../effects.js';
import type { Engine } from '../engine.js';
import { callSyntaxStep } from '../libraries/library-calls.js';
import { libraryAtom } from '../libraries/library-values.js';
import { emitSink } from '../libraries/sinks.js';
import { bindSelf } from '../operations/class-members.js';
import { WRAPPER_CLASS } from '../operations/wrappers.js';
import { evaluateDecorators } from '../syntax/decorators.js';
import { Reach } from './reach.js';
import { isMigration } from './relevance.js';

interface Entry {
  def: FunctionDef;
  closure: FunctionAtom;
  frame: Summarised;
  /** A framework calls it, whoever else does. */
  isEndpoint: boolean;
}

/** Analyses each function that nothing else is seen to call, with inputs that come from outside. */
export class Entries {
  /** What the last `roots` reach. */
  live = new Reach();
  private entries: Entry[] = [];
  private reach = new Reach();
  private scanned = { modules: 0, constructions: 0 };

  constructor(private readonly engine: Engine) {}

  /** Runs a file's top level, gives decorated classes to their libraries, and runs a migration. */
  defineTables(file: SourceFile): void {
    const { engine } = this;
    this.load(file);
    for (const def of file.module.functions.filter(({ name }) => name === 'up')) {
      const owner = file.module.classes[def.owner ?? -1];
      for (const closure of this.closuresOf(file, def, owner)) {
        engine.script(file, (run) => this.enter(run, closure, owner));
      }
    }
  }

  private load(file: SourceFile): void {
    const { engine } = this;
    engine.globals.load(file);
    for (const def of file.module.classes) {
      const atom = engine.classes.get(def);
      if (!atom || !def.decorators) continue;
      engine.script(file, (run) => {
        for (const decorator of evaluateDecorators(run, file, def.decorators)) {
          callSyntaxStep(run, decorator, '@decorates', [single(atom)], siteOf(file, def));
        }
        return UNDEFINED;
      });
    }
  }

  cover(file: SourceFile, isWanted: (def: FunctionDef) => boolean = () => true): void {
    this.load(file);
    const { functions, classes } = file.module;
    const isWrapperCode = (def: FunctionDef | undefined): boolean =>
      def !== undefined &&
      (classes[def.owner ?? -1]?.name === WRAPPER_CLASS || isWrapperCode(functions[def.parent]));
    for (const def of callersFirst(file).filter(isWanted)) {
      // Undoing a migration would drop its tables.
      if (isWrapperCode(def) || (def.name === 'down' && isMigration(file))) continue;
      this.scanRoots();
      const owner = classes[def.owner ?? -1];
      const isEndpoint = isServerAction(file, def) || decoratorsOf(file, def, owner) !== undefined;
      if (this.reach.functions.has(def) && !isEndpoint) continue;
      for (const closure of this.closuresOf(file, def, owner)) {
        const frame = this.engine.script(file, (run) => this.enter(run, closure, owner));
        this.entries.push({ def, closure, frame, isEndpoint });
        this.reach.add(frame);
      }
    }
  }

  /** The roots of all that is reported. An entry gives way to a caller that was found later. */
  roots(): Frame[] {
    const { globals, constructions } = this.engine;
    const roots: Frame[] = [...globals.frames, ...constructions];
    const live = new Reach(roots);
    const kept = new Set<FunctionDef>();
    for (const { def, frame, isEndpoint } of this.entries.toReversed()) {
      if (live.functions.has(def) && !isEndpoint && !kept.has(def)) continue;
      kept.add(def);
      roots.push(frame);
      live.add(frame);
    }
    for (const frame of this.engine.memo.lastResorts) {
      if (live.functions.has(frame.callee.def)) continue;
      roots.push(frame);
      live.add(frame);
    }
    this.live = live;
    return roots;
  }

  get functions(): FunctionDef[] {
    return this.entries.map(({ def }) => def);
  }

  /** The functions in which those of some entries are written. */
  parentsOf(defs: ReadonlySet<FunctionDef>): FunctionDef[] {
    return this.entries
      .filter(({ def }) => defs.has(def))
      .flatMap(({ def, closure }) => closure.site.file.module.functions[def.parent] ?? []);
  }

  /** After an edit, only what is still in use counts as reached. */
  resume(): void {
    this.reach = new Reach(this.live.frames);
  }

  /** The functions of the entries to which one of these frames has brought another caller. */
  calledBy(callers: Iterable<Frame>, roots: readonly Frame[]): FunctionDef[] {
    const called = new Set<FunctionDef>();
    for (const { callee, effects } of callers) {
      if (callee.def.parent < 0) continue;
      for (const it of effects) if (it.kind === 'call') called.add(it.frame.callee.def);
    }
    const kept = this.entries.filter(({ frame }) => this.live.frames.has(frame));
    const doubtful = kept.filter(({ def, isEndpoint }) => !isEndpoint && called.has(def));
    return doubtful.flatMap(({ def }) => {
      const own = new Set<Frame>(doubtful.filter((it) => it.def === def).map((it) => it.frame));
      return new Reach(roots.filter((it) => !own.has(it))).functions.has(def) ? def : [];
    });
  }

  /** Takes back the entries of these functions, and gives their closures. */
  withdraw(defs: ReadonlySet<FunctionDef>): FunctionAtom[] {
    const withdrawn = this.entries.filter(({ def }) => defs.has(def));
    this.entries = this.entries.filter(({ def }) => !defs.has(def));
    for (const { frame } of withdrawn) frame.isRoot = false;
    return withdrawn.map(({ closure }) => closure);
  }

  private closuresOf(
    file: SourceFile,
    def: FunctionDef,
    owner: ClassDef | undefined,
  ): FunctionAtom[] {
    const noted = this.engine.closures.of(def);
    if (noted.length > 0) return owner ? noted.slice(0, 1) : noted;
    const captures = def.captures.map(() => INPUT);
    return [functionAtom(def, siteOf(file, def), captures)];
  }

  private enter(run: Activation, closure: FunctionAtom, owner: ClassDef | undefined): Value {
    const { def, site } = closure;
    if (this.engine.ownTools.enter(run, def)) return UNDEFINED;
    const atom = owner && this.engine.classes.get(owner);
    const self = atom ? this.receiverFor(run, atom, def) : INPUT;
    if (atom?.constructorFunction.def === def) return UNDEFINED;
    const method = single(bindSelf(closure, self));
    const handled = evaluateDecorators(run, run.file, decoratorsOf(run.file, def, owner)).flatMap(
      (decorator) => callSyntaxStep(run, decorator, '@decorates', [method], site) ?? [],
    );
    if (handled.length > 0) return UNDEFINED;
    const args =
      isMigration(run.file) && def.name === 'up' ? [migratorOf(run)] : def.params.map(() => INPUT);
    const result = run.awaited(run.callBack(method, args, site), site);
    if (isServerAction(run.file, def)) emitSink(run, 'api', [result], site);
    return UNDEFINED;
  }

  private receiverFor(run: Activation, atom: ClassAtom, def: FunctionDef): Value {
    const { functions } = atom.file.module;
    const isStatic = atom.def.members.some(
      (it) => it.isStatic && functions[it.function ?? -1] === def,
    );
    if (isStatic) return single(atom);
    const instance = this.engine.instanceOf(run, atom);
    const props = propsTypeOf(atom.def);
    return props
      ? withField(instance, 'props', run.conformToType(INPUT, props, atom.file))
      : instance;
  }

  private scanRoots(): void {
    const { globals, constructions } = this.engine;
    for (const frame of globals.frames.slice(this.scanned.modules)) this.reach.add(frame);
    for (const frame of constructions.slice(this.scanned.constructions)) this.reach.add(frame);
    this.scanned = { modules: globals.frames.length, constructions: constructions.length };
  }
}

/** Exported functions, then the other outer ones, then inner ones, which their parents may reach. */
function callersFirst({ module }: SourceFile): FunctionDef[] {
  const exported = new Set(module.exports.map((it) => (it.kind === 'local' ? it.local : '')));
  const rank = (def: FunctionDef): number => {
    if (def.parent > 0) return 2;
    return exported.has(def.name) ? 0 : 1;
  };
  return module.functions.slice(1).sort((a, b) => rank(a) - rank(b));
}

/** `Props` in `class Page extends Component<Props>`. */
function propsTypeOf({ heritage: [parent] }: ClassDef): Type | undefined {
  const isComponent =
    parent?.kind === 'named' && /^(?:Pure)?Component$/.test(parent.path.at(-1) ?? '');
  return isComponent ? parent.args[0] : undefined;
}

function isServerAction({ module }: SourceFile, def: FunctionDef): boolean {
  if (def.useServer) return true;
  if (!module.useServer || def.parent !== 0) return false;
  return module.exports.some((entry) => entry.kind === 'local' && entry.local === def.name);
}

function decoratorsOf(
  { module }: SourceFile,
  def: FunctionDef,
  owner: ClassDef | undefined,
): ClassDef['decorators'] {
  return owner?.members.find((member) => module.functions[member.function ?? -1] === def)
    ?.decorators;
}

/** An untyped migration is given its library's client, with no import to show which. */
function migratorOf(run: Activation): Value {
  const { paths } = run.program;
  const isTyped = run.file.module.functions.some(
    ({ name, params }) => name === 'up' && params[0]?.type,
  );
  const state = isTyped ? undefined : paths.migrator();
  return state ? single(libraryAtom(state)) : INPUT;
}
