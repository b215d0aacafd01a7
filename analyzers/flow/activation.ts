import type { QueryRun } from '../libraries/data-layer.js';
import type { Paths } from '../libraries/paths.js';
import type {
  CallExpression,
  Expression,
  Pattern,
  Statement,
  Type,
  FunctionDef,
} from '../lower/ir.js';
import type { Project } from '../project/project.js';
import type { Site, SourceFile } from '../values/site.js';
import type { ClassAtom, Facts, LibraryAtom, Value } from '../values/types.js';
import type { SharedState } from './calls/cells.js';
import type { Change, Mutation } from './operations/changes.js';
import type { AssignedProperties } from './program/assigned-properties.js';
import type { Closures } from './program/closures.js';
import type { Columns } from './program/columns.js';
import type { Declarations } from './program/declarations.js';
import type { EffectBody, Frame } from './effects.js';
import type { Cell, Summarised } from './calls/frames.js';
import type { Globals } from './program/globals.js';
import type { Memo } from './calls/memo.js';
import type { Modules } from './program/modules.js';
import type { OwnTools } from './roles/own-tools.js';
import type { State } from './state.js';
import type { TypeMeanings } from './types/type-meanings.js';

/** What all frames of one analysis share. */
export interface Program {
  readonly project: Project;
  readonly paths: Paths;
  readonly modules: Modules;
  readonly globals: Globals;
  readonly memo: Memo;
  readonly shared: SharedState;
  readonly columns: Columns;
  readonly declarations: Declarations;
  readonly types: TypeMeanings;
  readonly ownTools: OwnTools;
  readonly assignedProperties: AssignedProperties;
  readonly closures: Closures;
  readonly queryRuns: Map<number, QueryRun | undefined>;
  /** The callbacks that were run once, to read a query into `queryRuns`. */
  readonly queryBuilders: Set<Frame>;
  readonly definedSchemas: Set<number>;
  /** The functions that an SDK calls for a tool, and whose results it awaits. */
  readonly toolHandlers: Set<FunctionDef>;
  noteClass(atom: ClassAtom): void;
  /** The one long-lived instance that stands for those which a framework or injector makes. */
  instanceOf(run: Activation, atom: ClassAtom): Value;
  /** Runs code as if at the top level of a file, apart from any caller, and remembers its result. */
  evaluateIn(
    run: Activation,
    file: SourceFile,
    key: object,
    body: (run: Activation) => Value,
  ): Value;
  /** The functions that are analysed as data layers' callbacks note their library calls here. */
  recording: LibraryAtom[] | undefined;
}

export interface Invocation {
  readonly site: Site;
  readonly args: readonly Value[];
  readonly self?: Value;
  readonly node?: CallExpression;
  readonly isNew?: boolean;
  readonly isAwaited?: boolean;
  /** The last arguments stand for a spread of unknown length. */
  readonly isOpenEnded?: boolean;
}

/**
 * The interpreter while it runs one frame. The pieces of the interpreter call each other only
 * through this, which keeps their imports free of cycles.
 */
export interface Activation {
  readonly program: Program;
  readonly frame: Summarised;
  readonly file: SourceFile;
  state: State;
  isDriven: boolean;
  /** How many branches, loops or early exits make the current point uncertain to be reached. */
  uncertainty: number;
  /** Which round of an unrolled loop is running. Each makes objects of its own. */
  round: number;
  /** The code that a test of the tool's name selects. */
  region: Site | undefined;
  readonly mutations: Mutation[];
  /** New values of parameters that were changed without having an identity, by position. */
  readonly parameterUpdates: Map<number, Value>;

  site(span: { start: number; end: number }): Site;
  evaluate(expression: Expression, isAwaited?: boolean): Value;
  execute(statements: readonly Statement[]): void;
  assign(target: Pattern, value: Value, site: Site): void;
  /** The states in which a condition is true and false. */
  branch(test: Expression): [State, State];
  assume(facts: Facts): void;

  member(object: Value, key: string, site: Site): Value;
  /** What iterating over it gives, one by one where that is known. */
  iterate(source: Value, site: Site): Value[];
  call(callee: Value, invocation: Invocation): Value;
  callMember(object: Value, key: string, invocation: Invocation): Value;
  /** Calls a function that may be called any number of times, or never. */
  callBack(callee: Value, args: readonly Value[], site: Site): Value;
  /** Calls it now, and again with the variables as they are when this function ends. */
  defer(callee: Value, args: readonly Value[], site: Site): Value;
  /** Calls it when this function ends, with the variables as they are then. */
  revisit(callee: Value, args: readonly Value[], site: Site): void;
  awaited(value: Value, site: Site): Value;
  /** Changes an object. `written` is where it was read from, for one that has no identity. */
  mutate(target: Value, change: Change, written?: Expression): void;
  /** Runs code, and gives an object as that code has left it. */
  watch(object: Value, body: () => unknown): Value;
  conformToType(value: Value, type: Type | undefined, file?: SourceFile): Value;

  read(cell: Cell): Value;
  emit(site: Site, effect: EffectBody): void;
  exit(value: Value, site: Site): void;
  raise(value: Value): void;
  /** Yields one value, or any number of them. */
  produce(value: Value, isOne: boolean): void;
  /** Runs code, and gives what it threw and the state at the points where it might have. */
  attempt(body: () => void): { thrown: Value; state: State };
  readonly jumps: JumpTarget[];
  /** Notes that an object was returned here, and tells whether another call returned it before. */
  isRepeated(ref: number, site: Site): boolean;
  framesSince(mark: number): Frame[];
}

/** Collects the states that `break` and `continue` carry to an enclosing statement. */
export interface JumpTarget {
  readonly labels: readonly string[];
  readonly kind: 'loop' | 'switch' | 'block';
  /** The `finally` block that a jump out of a `try` runs first. */
  readonly finalizer?: readonly Statement[];
  broken: State;
  continued: State;
}
