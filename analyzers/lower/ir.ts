/**
 * The lowered form of a source file: plain JSON that depends on the file's text and extension
 * alone. Names are resolved to slots, and syntax that does not matter to data flow is gone.
 */
export interface Module {
  lineStarts: number[];
  /** Every function of the file. The first is its top level. */
  functions: FunctionDef[];
  classes: ClassDef[];
  /** ES imports, type-only ones too, and `import x = require()`. */
  imports: Import[];
  /** Exported name to what it stands for. `export default <expression>` gets a top-level slot. */
  exports: Export[];
  /** The specifiers of `export * from`. */
  reexports: string[];
  /** Every specifier that is imported, re-exported or required. */
  dependencies: string[];
  /**
   * In a file that mentions `module.exports` or `exports`, or has `export =`: the top-level slot
   * that holds `module`. A first statement sets it to `{ exports: {} }`.
   */
  commonJsSlot?: number;
  /** Interfaces, aliases, enums and classes, from any scope. Merged interfaces are intersected. */
  types: TypeDef[];
  /** The properties that the file assigns to, updates or deletes. Field initialisers do not count. */
  assignedProperties: string[];
  /** The top-level variables that are assigned after their declaration. */
  reassignedSlots: number[];
  /** Every tag that the file uses. */
  tags: Tag[];
  /** The file starts with `'use server'`. */
  useServer: boolean;
  /** Strings that hold CREATE, ALTER or DROP statements, as the span of their contents. */
  ddlStrings: (Span & { text: string })[];
  /** Comments that hold `trustlint-disable`, `eslint-disable` or `eslint-enable`, undelimited. */
  directives: (Span & { text: string })[];
}

/** UTF-16 offsets into the file, without leading trivia. */
export interface Span {
  start: number;
  end: number;
}

export type Tag = 'untrusted' | 'proposal' | 'authoriser' | 'privileged' | 'humanGated';

export interface Import {
  local: string;
  specifier: string;
  /** `default`, `*` or an exported name. */
  name: string;
}

export type Export =
  /** A value, a type or both. `local` is its name in this file; `slot` is absent for a pure type. */
  | { kind: 'local'; exported: string; local: string; slot?: number }
  /** `export { a as b } from`, `export * as b from`, or an imported name exported again. */
  | { kind: 'forward'; exported: string; specifier: string; name: string };

export interface FunctionDef extends Span {
  /**
   * Its own name, or that of the variable, property or export it is given to (at the top level,
   * through wrapper calls too); otherwise ''.
   */
  name: string;
  /** The index of the enclosing function; -1 for the top level. */
  parent: number;
  /** The index of the class whose member it is. */
  owner?: number;
  params: Param[];
  /** An expression body is one `return` statement with the expression's span. */
  body: Statement[];
  /** The name of each slot. The top level's slots are the module's variables. */
  slots: string[];
  /** The slots that a `closure` expression's captures are copied to, in the same order. */
  captures: number[];
  /**
   * Own slots that hold a box: an inner function captures the variable, and it is reassigned or
   * may be captured before it is initialised. All uses of such a variable are `boxed`.
   */
  boxes: number[];
  /** Set when the function, or an arrow inside it, uses `this` or `super`. Arrows capture it. */
  thisSlot?: number;
  /** Never set for an arrow, which captures `arguments` like any variable. */
  argumentsSlot?: number;
  isAsync: boolean;
  isGenerator: boolean;
  /** Its body starts with `'use server'`. */
  useServer?: true;
  returns?: Type;
  /** Also those on the variable statement or property that it is given to, through wrapper calls. */
  tags?: Tag[];
}

export interface Param extends Span {
  /** '' for a destructured parameter. */
  name: string;
  /** Wrapped in a `default` pattern when it has an initialiser. */
  target: Pattern;
  rest?: true;
  type?: Type;
  tags?: Tag[];
  /** Evaluated in the module's top level. */
  decorators?: Expression[];
}

export interface ClassDef extends Span {
  name: string;
  /**
   * Always present. It assigns parameter properties and field initialisers to `this` (after the
   * `super` call, if any). An implicit one in a subclass passes `...args` to `super`.
   */
  constructorFunction: number;
  members: Member[];
  /** The types in its `extends` and `implements` clauses. */
  heritage: Type[];
  /** Evaluated in the module's top level. */
  decorators?: Expression[];
  tags?: Tag[];
}

export interface Member extends Span {
  /** `#name` for a private one; `@iterator` and `@asyncIterator` for those symbols. */
  name: string;
  /** An instance field whose initialiser is a function is a `method`, with a `this` of its own. */
  kind: 'method' | 'getter' | 'setter' | 'field';
  isStatic: boolean;
  isPrivate: boolean;
  function?: number;
  /** Of a field or parameter property. */
  type?: Type;
  tags?: Tag[];
  /** Evaluated in the module's top level. */
  decorators?: Expression[];
}

export interface TypeDef extends Span {
  name: string;
  parameters: string[];
  /** An interface is the intersection of its own members and what it extends. */
  type: Type;
  tags?: Tag[];
}

/** From annotations, or from JSDoc types in JavaScript files. */
export type Type =
  /** `a.b.C<D>`. A function's or class's own type parameter is lowered to its constraint. */
  | { kind: 'named'; path: string[]; args: Type[] }
  /** `import('x').a.B<C>` */
  | { kind: 'imported'; specifier: string; path: string[]; args: Type[] }
  /** `typeof a.b` */
  | { kind: 'typeof'; path: string[] }
  | { kind: 'object'; members: TypeMember[]; index?: Type }
  | { kind: 'array'; element: Type }
  | { kind: 'tuple'; items: Type[] }
  | { kind: 'union' | 'intersection'; types: Type[] }
  | { kind: 'indexed'; object: Type; key: string | number }
  | { kind: 'function'; returns: Type }
  | { kind: 'literal'; value: string | number | boolean }
  /** `slot` is the top-level variable that holds the class, if it is declared there. */
  | { kind: 'class'; class: number; slot?: number }
  | { kind: 'string' | 'number' | 'boolean' | 'nullish' | 'any' | 'unknown' };

export interface TypeMember extends Span {
  name: string;
  type: Type;
  tags?: Tag[];
}

export type Variable =
  | { kind: 'local'; slot: number }
  | { kind: 'boxed'; slot: number }
  /** A top-level variable, used from inside a function. At the top level it is `local`. */
  | { kind: 'global'; slot: number };

/** A key that is written as a name or a literal is a string. */
export type Key = string | Expression;

export type Pattern =
  | Variable
  | MemberExpression
  | { kind: 'objectPattern'; properties: { key: Key; target: Pattern }[]; rest?: Pattern }
  | { kind: 'arrayPattern'; items: (Pattern | null)[]; rest?: Pattern }
  | { kind: 'default'; target: Pattern; fallback: Expression }
  /** An assignment to an undeclared or imported name. */
  | { kind: 'discard' };

export interface MemberExpression extends Span {
  kind: 'member';
  object: Expression;
  key: Key;
  /** Written with `?.`, or further along such a chain. */
  optional?: true;
}

export interface CallExpression extends Span {
  kind: 'call';
  callee: Expression;
  args: Argument[];
  isNew?: true;
  /** A tagged template: the first argument is the array of its strings. */
  isTagged?: true;
  /** Nothing uses the result: it is a statement, perhaps under `await`, `void` or `.catch()`. */
  isDiscarded?: true;
  typeArgs?: Type[];
}

export type Argument = Expression | Spread;

export interface Spread {
  kind: 'spread';
  value: Expression;
}

export type Property =
  | Spread
  | (Span & { kind: 'property' | 'getter' | 'setter'; key: Key; value: Expression; tags?: Tag[] });

/**
 * A use of an inner function declaration, of a `const` whose initialiser is a function, or of a
 * function expression's own name is lowered to a fresh `closure` in that place, so that hoisting
 * and recursion need no boxes. One whose properties are assigned stays a variable.
 */
export interface ClosureExpression {
  kind: 'closure';
  function: number;
  /** Slots of the current function. */
  captures: number[];
}

export type Expression =
  | (Span & Variable)
  | MemberExpression
  | CallExpression
  | (Span & ClosureExpression)
  | (Span & SimpleExpression);

export type SimpleExpression =
  | { kind: 'literal'; value: string | number | boolean | null }
  | { kind: 'undefined' }
  /** Anything that carries no data, such as `import.meta` or a non-finite number. */
  | { kind: 'unknown' }
  | { kind: 'regex'; pattern: string; flags: string }
  /** An index into the module's imports. */
  | { kind: 'import'; index: number }
  /** `require('x')`, or `import('x')` when `isDynamic`. */
  | { kind: 'require'; specifier: Key; isDynamic: boolean }
  /** A name that the file does not declare, or only with `declare`: `fetch`, `JSON`. */
  | { kind: 'ambient'; name: string }
  /** One more string than values. */
  | { kind: 'template'; strings: string[]; values: Expression[] }
  /** Enums and namespaces are objects too. */
  | { kind: 'object'; properties: Property[] }
  | { kind: 'array'; items: Argument[] }
  /**
   * `closures` has the constructor, then each member that has a function, in order. `statics` is
   * a function, called with the class as `this`, that holds static initialisers and blocks.
   */
  | {
      kind: 'class';
      class: number;
      parent?: Expression;
      closures: ClosureExpression[];
      statics?: ClosureExpression;
    }
  /** As a callee, the parent's constructor; as a member's object, its prototype. */
  | { kind: 'super'; self: Expression; class: number }
  /** Compound assignments and `++` are spelled out: `a += b` is `a = a + b`, `a ??= b` is `a = a ?? b`. */
  | { kind: 'assign'; target: Pattern; value: Expression }
  | { kind: 'delete'; target: MemberExpression }
  | { kind: 'unary'; operator: '!' | '-' | '+' | '~' | 'typeof' | 'void'; operand: Expression }
  | { kind: 'logical'; operator: '&&' | '||' | '??'; left: Expression; right: Expression }
  /** A chain of `+`, flattened from the left, so that long ones do not nest. */
  | { kind: 'sum'; operands: Expression[] }
  /** Every other operator as written, `in` and `instanceof` included. */
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'conditional'; test: Expression; whenTrue: Expression; whenFalse: Expression }
  | { kind: 'sequence'; expressions: Expression[] }
  | { kind: 'await'; value: Expression }
  | { kind: 'yield'; value: Expression; delegates: boolean }
  /** `as T` and `<T>`. `as const`, `satisfies` and `!` leave no trace. */
  | { kind: 'cast'; value: Expression; type: Type }
  /** `tag` is a string for an intrinsic element and '' for a fragment. Static text is left out. */
  | { kind: 'jsx'; tag: string | Expression; props: Property[]; children: Argument[] };

export type Statement = Span & StatementBody;

export type StatementBody =
  | { kind: 'expression'; value: Expression }
  /**
   * One declarator. Top-level function declarations come first, as declarations of closures.
   * `var x;` without an initialiser is left out.
   */
  | { kind: 'declare'; target: Pattern; value?: Expression; type?: Type; tags?: Tag[] }
  | { kind: 'return'; value?: Expression }
  | { kind: 'throw'; value: Expression }
  | { kind: 'if'; test: Expression; whenTrue: Statement[]; whenFalse: Statement[] }
  /** `for`, `while` and `do`. A `for` loop's initialiser is a statement before it. */
  | {
      kind: 'loop';
      labels: string[];
      test?: Expression;
      update?: Expression;
      testsLast: boolean;
      body: Statement[];
    }
  | {
      kind: 'each';
      labels: string[];
      over: 'values' | 'keys' | 'awaited';
      target: Pattern;
      source: Expression;
      body: Statement[];
    }
  | { kind: 'switch'; value: Expression; cases: SwitchCase[] }
  | {
      kind: 'try';
      body: Statement[];
      handler?: { target?: Pattern; body: Statement[] };
      finalizer?: Statement[];
    }
  /** A labelled statement that is not a loop. Plain blocks are spliced into their parent. */
  | { kind: 'labelled'; label: string; body: Statement[] }
  | { kind: 'break' | 'continue'; label?: string };

export interface SwitchCase extends Span {
  /** Absent for `default`. */
  test?: Expression;
  body: Statement[];
}
