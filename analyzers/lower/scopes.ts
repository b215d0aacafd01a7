import type { ClosureExpression, FunctionDef, Statement, Variable } from './ir.js';

/** A function that is being lowered. */
export class Frame {
  /** The variables of enclosing functions that it needs, and the slot that each is copied to. */
  readonly captured = new Map<Binding, number>();
  /** The places that make a closure of it. */
  sites: Site[] = [];
  /** The frame whose `this` and `arguments` it sees: itself, unless it is an arrow. */
  readonly receiver: Frame;
  thisBinding: Binding | undefined;
  argumentsBinding: Binding | undefined;

  constructor(
    readonly index: number,
    readonly definition: FunctionDef,
    receiver?: Frame,
  ) {
    this.receiver = receiver ?? this;
  }

  addSlot(name: string): number {
    return this.definition.slots.push(name) - 1;
  }
}

/** A node of the output whose slots are filled in once the whole file has been seen. */
interface Pending<Node> {
  node: Node;
  frame: Frame;
  /** Its place in evaluation order. */
  time: number;
}

export type Site = Pending<ClosureExpression>;

export class Binding {
  readonly slot: number;
  readonly uses: Pending<Variable>[] = [];
  initialisedAt = Infinity;
  isReassigned = false;
  hasAssignedProperties = false;
  /** The function that it is declared to hold. */
  function: Frame | undefined;
  /** The statement that stores that function, which goes if each use makes its own closure. */
  declaration: { statement: Statement; siblings: Statement[] } | undefined;

  constructor(
    readonly name: string,
    readonly owner: Frame,
    readonly isGlobal: boolean,
  ) {
    this.slot = owner.addSlot(name);
  }

  get isInitialised(): boolean {
    return this.initialisedAt !== Infinity;
  }

  get isStable(): boolean {
    return !this.isReassigned && !this.hasAssignedProperties;
  }
}

export class Scope {
  #bindings: Map<string, Binding> | undefined;

  constructor(
    readonly frame: Frame,
    readonly parent?: Scope,
  ) {}

  own(name: string): Binding | undefined {
    return this.#bindings?.get(name);
  }

  bind(name: string, binding: Binding): void {
    (this.#bindings ??= new Map()).set(name, binding);
  }

  lookUp(name: string): Binding | undefined {
    return this.own(name) ?? this.parent?.lookUp(name);
  }
}
