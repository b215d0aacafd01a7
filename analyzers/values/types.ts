import type { PathState } from '../libraries/paths.js';
import type { Location } from '../location.js';
import type { ClassDef, FunctionDef } from '../lower/ir.js';
import type { Column, Query } from '../schema/model.js';
import type { Identified, IdSet } from './identity.js';
import type { Site, SourceFile } from './site.js';

/** All that is known of a JavaScript value. With no atoms, it is never produced. */
export interface Value extends Identified, Parts {
  /** Which of `Holds` are anywhere inside. */
  readonly holds: number;
  /** A Bloom filter of the object references inside. */
  readonly refs: number;
  readonly depth: number;
  /** How many values it is made of, without what its functions capture. */
  readonly size: number;
  /** A cache of every label inside. */
  allLabels: IdSet<Label> | undefined;
}

export interface Parts {
  /** What it may be. */
  readonly atoms: IdSet<Atom>;
  /** Where it came from. They also apply to any field that is not listed. */
  readonly labels: IdSet<Label>;
  readonly fields: ReadonlyMap<string, Value> | undefined;
  /** The items of an array, in order. */
  readonly items: readonly Value[] | undefined;
  /** How many of `items` are surely there, and so at their index. */
  readonly fixed: number;
  /** What lies at any other index or key. */
  readonly element: Value | undefined;
  /** By atom id: what is known to hold when the value is that atom. */
  readonly guards: ReadonlyMap<number, Facts> | undefined;
}

export type Primitive = string | number | boolean | null | undefined;

export type Atom =
  | ConstantAtom
  | OpaqueAtom
  | ObjectAtom
  | FunctionAtom
  | ClassAtom
  | LibraryAtom
  | ToolAtom
  | WrapperAtom
  | RegexAtom;

/** A string may have `HOLE` characters where a piece is not known. */
export interface ConstantAtom extends Identified {
  readonly kind: 'constant';
  readonly value: Primitive;
  /** A whole SQL statement, which no approximation may forget. */
  readonly isSql?: boolean;
}

export interface OpaqueAtom extends Identified {
  readonly kind: 'opaque';
  /** `foreign` is a member of a package that has no model; `name` says which. */
  readonly type: 'any' | 'string' | 'number' | 'foreign';
  readonly name?: string;
}

export type ObjectShape = 'object' | 'array' | 'map' | 'set' | 'promise' | 'iterator';

export interface ObjectAtom extends Identified {
  readonly kind: 'object';
  readonly shape: ObjectShape;
  /** Where it was allocated; 0 when mutations are not followed. */
  readonly ref: number;
  /** The class that it is an instance of. */
  readonly of?: ClassAtom;
}

export interface FunctionAtom extends Identified {
  readonly kind: 'function';
  readonly def: FunctionDef;
  readonly site: Site;
  readonly captures: readonly Value[];
  /** What `bind`, or reading it as a method, has fixed. */
  readonly self?: Value;
  readonly bound?: readonly Value[];
}

export interface ClassAtom extends Identified {
  readonly kind: 'class';
  readonly def: ClassDef;
  readonly file: SourceFile;
  readonly parent: Value | undefined;
  readonly constructorFunction: FunctionAtom;
  /** By `memberKey`. */
  readonly members: ReadonlyMap<string, FunctionAtom>;
}

/** A path from an import that some library model knows, with the calls made along it. */
export interface LibraryAtom extends Identified {
  readonly kind: 'library';
  readonly state: PathState;
  readonly parent: LibraryAtom | undefined;
  /** The member that was read or called. */
  readonly name: string;
  readonly call?: LibraryCall;
  readonly length: number;
}

export interface LibraryCall {
  readonly args: readonly Value[];
  readonly site: Site;
  /** A tagged template: the first argument is the array of its strings. */
  readonly isTagged: boolean;
}

export interface ToolAtom extends Identified {
  readonly kind: 'tool';
  readonly name: string;
  /** The id of the proposal source of its handler, or what a tool without one can do. */
  readonly handler: number | 'reads' | 'acts';
  /** The untrusted text in its results. */
  readonly returns: IdSet<Label>;
}

/** An instance of `Untrusted`. */
export interface WrapperAtom extends Identified {
  readonly kind: 'wrapper';
  readonly site: Site;
  /** The project's own class of that name. */
  readonly own?: { readonly def: ClassDef; readonly file: SourceFile };
  /** The labels of what was wrapped, such as the column that it came from. */
  readonly content: IdSet<Label>;
}

export interface RegexAtom extends Identified {
  readonly kind: 'regex';
  readonly pattern: string;
  readonly flags: string;
}

export type Label = TextLabel | TrustLabel | ProposalLabel | RecordLabel | AmbientLabel;

export interface TextSource extends Identified {
  readonly site: Site;
  /** In words: "the text of a PDF". */
  readonly what: string;
  /**
   * `watched` is a column that was asked about, and is not untrusted. `attached` is a file in a
   * message part, which counts as inferred text once a model is given it.
   */
  readonly grade: 'declared' | 'inferred' | 'watched' | 'attached' | 'standIn';
  /** Set when it stands in for whatever text a caller passes. */
  readonly place?: Place;
  readonly column?: Column;
  /** For an inferred column, why: a query that stores untrusted text in it. */
  readonly filledAt?: Location;
  /** Fields of a reader's result that hold no text. */
  readonly except?: readonly string[];
}

/** A part of the inputs of the function at a source's site. */
export interface Place {
  /** The position among the inputs, and then fields. */
  readonly path: readonly string[];
  /** It stands for all the text under the path, whose structure is lost. */
  readonly isSealed: boolean;
}

export interface TextLabel extends Identified {
  readonly kind: 'text';
  readonly source: TextSource;
  /** Bits of `TextState`. */
  readonly state: number;
}

/** The value of a trust column, or the metadata of `forIndex()`. */
export interface TrustLabel extends Identified {
  readonly kind: 'trust';
  /** The id of the text source that it describes. */
  readonly describes: number;
}

export interface ProposalSource extends Identified {
  readonly site: Site;
  /** `reply` is a model's free text, which is a proposal only once it is parsed. */
  readonly kind: 'tool' | 'toolCall' | 'toolName' | 'output' | 'reply' | 'declared';
}

/** What a schema says about one field. */
export interface Constraint {
  readonly type: 'text' | 'token' | 'enum' | 'number' | 'boolean';
  readonly min?: number;
  readonly max?: number;
  readonly isInteger?: boolean;
  /** How many values an enum has. */
  readonly count?: number;
}

/**
 * How a value is made from its origin. `negated`: it falls as the origin rises. `embedded`: it is
 * text that the origin cannot redirect. `measured`: a length, flag or hash. `key`: the origin only
 * picked it from a trusted table.
 */
export type Derivation = 'exact' | 'negated' | 'embedded' | 'measured' | 'key';

export interface ProposalLabel extends Identified {
  readonly kind: 'proposal';
  readonly source: ProposalSource;
  readonly path: readonly string[];
  /** Identifies the source and path alone. */
  readonly subject: number;
  readonly constraint: Constraint | undefined;
  readonly derivation: Derivation;
  /** Set when it is from one item of the model's list, as in `ids[0]`, and not from each. */
  readonly index: number | undefined;
  /** What was known of it where it left a branch or function. */
  readonly checks: Facts;
}

/** The rows that one query or lookup picks. */
export interface Selection extends Identified {
  readonly site: Site;
  /** Absent for a lookup through code that cannot be seen. */
  readonly query: Query<Value> | undefined;
  /** What such a lookup is called, and its arguments. */
  readonly name: string;
  readonly args: readonly Value[];
  /** The client was built from the session. */
  readonly isScopedClient: boolean;
  /** The proposals that it depends on, also through other records. */
  readonly subjects: readonly number[];
  readonly depth: number;
}

/** Trusted state, read in code that a model drives. */
export interface RecordLabel extends Identified {
  readonly kind: 'record';
  readonly selection: Selection;
  readonly column: Column | undefined;
  /** The column's name, or the field's when there is no schema. */
  readonly name: string | undefined;
  /** `count` is the number of rows. */
  readonly derivation: 'exact' | 'measured' | 'count';
  readonly checks: Facts;
}

/**
 * `caller`: from outside, and named like an identity. `outside`: any other input of the program.
 * `stored`: text from an unlabelled column. `fresh`: new on every call, like a clock.
 */
export interface AmbientLabel extends Identified {
  readonly kind: 'caller' | 'outside' | 'stored' | 'fresh';
}

/** Holds on every path to a point. It speaks of labels, not variables, so it never goes stale. */
export type Fact = Identified & {
  readonly site: Site;
  /** The same for a fact and its opposite. */
  readonly question: number;
  /** The proposals that it is about. */
  readonly subjects: readonly number[];
} & FactBody;

export type FactBody =
  | CompareBody
  | { readonly kind: 'test'; readonly value: Value; readonly holds: boolean }
  /** A guard that cannot be looked into was given these values, and let them pass. */
  | { readonly kind: 'vetted'; readonly value: Value }
  /** A person has agreed. */
  | { readonly kind: 'approved' }
  /** The model called the tool of this name. The site is the code that handles it. */
  | { readonly kind: 'dispatch'; readonly name: string }
  | { readonly kind: 'either'; readonly arms: readonly [Facts, Facts]; readonly weight: number };

export interface CompareBody {
  readonly kind: 'compare';
  readonly operator: '==' | '!=' | '<' | '<=' | 'in' | 'not in';
  readonly left: Value;
  readonly right: Value;
}

export type Facts = IdSet<Fact>;
