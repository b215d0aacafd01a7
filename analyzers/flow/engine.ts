import type { QueryRun } from '../libraries/data-layer.js';
import type { Library } from '../libraries/library.js';
import { Paths } from '../libraries/paths.js';
import type { FunctionDef } from '../lower/ir.js';
import type { Project } from '../project/project.js';
import type { Databases } from '../schema/databases.js';
import { functionAtom } from '../values/atoms.js';
import { siteOf, type SourceFile } from '../values/site.js';
import type { ClassAtom, LibraryAtom, Value } from '../values/types.js';
import { INPUT, isNever, NEVER, single, UNDEFINED, UNKNOWN } from '../values/value.js';
import type { Activation, Program } from './activation.js';
import { makeBoxes, runFunction } from './calls/bodies.js';
import { Budget } from './calls/budget.js';
import { newCell, SharedState } from './calls/cells.js';
import type { Cell, Summarised, Summary } from './calls/frames.js';
import type { Frame } from './effects.js';
import { FarReachingEdit } from './edits/far-reaching.js';
import { RevisableMemo } from './edits/revisable-memo.js';
import { Interpreter } from './interpreter.js';
import { AssignedProperties } from './program/assigned-properties.js';
import { Closures } from './program/closures.js';
import { Columns } from './program/columns.js';
import { Declarations } from './program/declarations.js';
import { Globals } from './program/globals.js';
import { Modules } from './program/modules.js';
import { OwnTools } from './roles/own-tools.js';
import { evaluateDecorators } from './syntax/decorators.js';
import { TypeMeanings } from './types/type-meanings.js';

type Script = (run: Activation) => Value;

/** The whole-program state of one analysis. */
export class Engine implements Program {
  readonly paths: Paths;
  readonly modules: Modules;
  readonly globals: Globals = new Globals(this);
  readonly memo: RevisableMemo;
  readonly shared: SharedState;
  readonly columns: Columns;
  readonly declarations: Declarations;
  types: TypeMeanings;
  readonly ownTools = new OwnTools();
  readonly assignedProperties: AssignedProperties;
  readonly queryRuns = new Map<number, QueryRun | undefined>();
  readonly queryBuilders = new Set<Frame>();
  readonly definedSchemas = new Set<number>();
  readonly toolHandlers = new Set<FunctionDef>();
  readonly closures: Closures;
  readonly classes = new Map<ClassAtom['def'], ClassAtom>();
  /** The frames that made long-lived instances. */
  readonly constructions: Summarised[] = [];
  recording: LibraryAtom[] | undefined;

  private readonly scripts = new Map<Summarised, Script>();
  private readonly evaluations = new Map<object, Summarised>();
  private readonly instances = new Map<ClassAtom['def'], Cell>();

  constructor(
    public project: Project,
    libraries: readonly Library[],
    databases: Databases,
  ) {
    const modules = [...project.modules.values()];
    const functions = modules.reduce((count, module) => count + module.functions.length, 0);
    this.memo = new RevisableMemo(
      (frame) => this.analyse(frame),
      new Budget(functions),
      (text) => databases.declaresTable(text),
    );
    this.shared = new SharedState(this.memo);
    this.closures = new Closures(this.memo);
    this.paths = new Paths(libraries);
    this.modules = new Modules(project, this.paths);
    this.columns = new Columns(databases, this.memo);
    this.declarations = new Declarations(project.config);
    this.types = new TypeMeanings(this);
    this.assignedProperties = new AssignedProperties(modules);
  }

  /** Queries that ran while tables were still being defined must be read again. */
  forgetQueries(): void {
    this.queryRuns.clear();
    this.columns.invalidateReaders();
    this.memo.settle();
  }

  noteClass(atom: ClassAtom): void {
    const known = this.memo.isRevising ? this.classes.get(atom.def) : undefined;
    // Its long-lived instance and its entries are made from the old one.
    if (known && known.parent?.id !== atom.parent?.id) {
      throw new FarReachingEdit('It changes what a class extends.');
    }
    this.classes.set(atom.def, atom);
  }

  /** Runs code that belongs to no function, as if at the top level of a file. */
  script(file: SourceFile, body: Script, prepare?: (frame: Summarised) => void): Summarised {
    const [top] = file.module.functions;
    if (!top) throw new Error(`${file.path} was lowered without a top level.`);
    const callee = functionAtom(top, siteOf(file, top), []);
    return this.memo.root({ callee, args: [], self: undefined, isDriven: false }, (frame) => {
      this.scripts.set(frame, body);
      prepare?.(frame);
    });
  }

  evaluateIn(run: Activation, file: SourceFile, key: object, body: Script): Value {
    const frame =
      this.evaluations.get(key) ?? this.script(file, body, (it) => this.evaluations.set(key, it));
    frame.dependants.set(run.frame, run.frame.runs);
    return isNever(frame.summary.result) ? UNKNOWN : frame.summary.result;
  }

  instanceOf(run: Activation, atom: ClassAtom): Value {
    const known = this.instances.get(atom.def);
    const cell = known ?? newCell();
    this.instances.set(atom.def, cell);
    if (!known) {
      const make: Script = (top) => {
        const { def, site } = atom.constructorFunction;
        const args = def.params.map(({ decorators }) => injected(top, decorators));
        this.shared.store(cell, top.call(single(atom), { site, args, isNew: true }));
        return UNDEFINED;
      };
      this.constructions.push(this.script(atom.file, make));
    }
    const instance = run.read(cell);
    return isNever(instance) ? UNKNOWN : instance;
  }

  private analyse(frame: Summarised): Summary {
    const run = new Interpreter(this, frame);
    if (frame.callee.def.parent >= 0) return runFunction(run);
    const script = this.scripts.get(frame);
    if (!script) {
      makeBoxes(run);
      this.globals.runTopLevel(run);
    }
    const result = script?.(run) ?? UNDEFINED;
    return { result, thrown: NEVER, mutations: [], parameterUpdates: new Map() };
  }
}

/** A decorator such as `@InjectRepository(Order)` says what a parameter is given. */
function injected(run: Activation, decorators: FunctionDef['params'][number]['decorators']): Value {
  const values = evaluateDecorators(run, run.file, decorators);
  return (
    values.find(({ atoms }) => atoms.some((it) => it.kind === 'library' && it.state.goesOn)) ??
    INPUT
  );
}
