import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import type { Host } from './functions.js';
import type {
  Expression,
  FunctionDef,
  Module,
  Span,
  Statement,
  Tag,
  Type,
  Variable,
} from './ir.js';
import { tooDeep } from './lowering-error.js';
import { Binding, Frame, Scope } from './scopes.js';
import { mayHaveTags } from './tags.js';

/** Low enough that the outcome never depends on how much stack is left. */
const MAX_DEPTH = 500;

const SPACE = 0x20;
const SLASH = 0x2f;
const TILDE = 0x7e;

/** The state of lowering one file. The grammar's recursion goes through its abstract methods. */
export abstract class Context {
  readonly text: string;
  readonly isJavaScript: boolean;
  readonly mayHaveTags: boolean;
  readonly mayHaveVar: boolean;

  readonly frames: Frame[] = [];
  /** Every variable that can be captured, which is all but the top-level ones. */
  readonly bindings: Binding[] = [];
  readonly topLevel: Scope;
  scope: Scope;
  /** What the type parameters in scope stand for. */
  typeParameters: ReadonlyMap<string, Type> = new Map();

  readonly classes: Module['classes'] = [];
  readonly imports: Module['imports'] = [];
  readonly importIndexes = new Map<string, number>();
  readonly types = new Map<string, Module['types'][number]>();
  readonly ddlStrings: Module['ddlStrings'] = [];
  readonly dependencies = new Set<string>();
  readonly assignedProperties = new Set<string>();
  readonly reassignedSlots = new Set<number>();
  readonly tags = new Set<Tag>();
  commonJsModule: Binding | undefined;

  #time = 0;
  #depth = 0;

  constructor(readonly source: ts.SourceFile) {
    this.text = source.text;
    this.isJavaScript = (source.flags & compiler.NodeFlags.JavaScriptFile) !== 0;
    this.mayHaveTags = mayHaveTags(this.text);
    this.mayHaveVar = /\bvar\b/.test(this.text);
    this.topLevel = new Scope(this.addFrame('', { start: 0, end: this.text.length }, -1));
    this.scope = this.topLevel;
  }

  abstract lowerExpression(node: ts.Expression, host?: Host): Expression;

  /** Lowers the statements of the current scope. */
  abstract lowerStatements(nodes: readonly ts.Statement[], output: Statement[]): void;

  get frame(): Frame {
    return this.scope.frame;
  }

  /** Code is lowered in the order in which it runs, so a counter orders the two. */
  now(): number {
    return this.#time++;
  }

  startOf(node: ts.Node): number {
    let position = node.pos;
    let code = this.text.charCodeAt(position);
    while (code <= SPACE) code = this.text.charCodeAt(++position);
    // `getStart` is slow, and is needed only past a comment, a shebang or a non-ASCII space.
    return code !== SLASH && code <= TILDE && node.pos > 0 && position < node.end
      ? position
      : node.getStart(this.source);
  }

  spanOf(node: ts.Node): Span {
    return { start: this.startOf(node), end: node.end };
  }

  descend(node: ts.Node): void {
    if (++this.#depth > MAX_DEPTH) throw tooDeep(this.startOf(node), node.end);
  }

  ascend(): void {
    this.#depth--;
  }

  addFrame(name: string, { start, end }: Span, parent: number, receiver?: Frame): Frame {
    const definition: FunctionDef = {
      start,
      end,
      name,
      parent,
      params: [],
      body: [],
      slots: [],
      captures: [],
      boxes: [],
      isAsync: false,
      isGenerator: false,
    };
    const frame = new Frame(this.frames.length, definition, receiver);
    this.frames.push(frame);
    return frame;
  }

  within<Result>(scope: Scope, lower: () => Result): Result {
    const outer = this.scope;
    this.scope = scope;
    const result = lower();
    this.scope = outer;
    return result;
  }

  inBlock<Result>(lower: () => Result): Result {
    return this.within(new Scope(this.frame, this.scope), lower);
  }

  declare(name: string): Binding {
    let binding = this.scope.own(name);
    if (!binding) {
      binding = this.addBinding(name, this.frame, this.scope === this.topLevel);
      this.scope.bind(name, binding);
    }
    return binding;
  }

  /** A variable that no name in the source resolves to. */
  addBinding(name: string, owner: Frame, isGlobal = false): Binding {
    const binding = new Binding(name, owner, isGlobal);
    if (!isGlobal) this.bindings.push(binding);
    return binding;
  }

  read(binding: Binding, start: number, end: number): Expression {
    return this.#use(binding, { kind: 'local', slot: binding.slot, start, end });
  }

  /** The target of a declaration. A second one counts as a reassignment. */
  initialise(binding: Binding): Variable {
    if (binding.isInitialised) return this.reassign(binding);
    binding.initialisedAt = this.now();
    return this.#use(binding, { kind: 'local', slot: binding.slot });
  }

  reassign(binding: Binding): Variable {
    binding.isReassigned = true;
    if (binding.isGlobal) this.reassignedSlots.add(binding.slot);
    return this.#use(binding, { kind: 'local', slot: binding.slot });
  }

  #use<Node extends Variable>(binding: Binding, node: Node): Node {
    const { frame } = this.scope;
    if (!binding.isGlobal) binding.uses.push({ node, frame, time: this.now() });
    else if (frame !== binding.owner) node.kind = 'global';
    return node;
  }
}
