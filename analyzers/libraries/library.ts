import type { Catalogue } from '../schema/catalogue.js';
import type { Value } from '../values/types.js';
import type { QueryRole, SchemaRole } from './data-layer.js';

/**
 * What a package does, as data: paths from its imports, and the role that each plays.
 * docs/library-models.md describes paths, selectors and templates.
 */
export interface Library {
  name: string;
  /**
   * A specifier also covers its subpaths, and `@scope/*` covers a scope. `globalThis` covers
   * undeclared names and types.
   */
  packages: string[];
  /** Names for sets of paths. One may refer to itself: `$query: ['from()', '$query.*()']`. */
  aliases?: Record<`$${string}`, Path[]>;
  members: Record<Path, Role | Role[]>;
  /** Importing one of these from a project file that is absent is importing the first package. */
  generatedExports?: string[];
  /** The constants that its generator exports for a schema, from the package or from such a file. */
  generatedValues?(catalogue: Catalogue): [name: string, value: Value][];
  /** It stands for an entry under `sources` or `actions` in the config. */
  isDeclared?: boolean;
  /** Source text that may use it with no import to show it. A file with neither may go unread. */
  mentions?: RegExp;
  /** The path of a method of a client of unknown origin, if its use gives the client away. */
  recognise?(call: UnseenCall): Path | undefined;
}

export interface UnseenCall {
  /** The callee as it is written: `ctx`, `db`, `order`, `findMany`. */
  names: string[];
  args: readonly Value[];
  isTagged: boolean;
  catalogue: () => Catalogue;
}

/**
 * Steps from the package: `Client().emails.{send,batch}()`. `()` is a call or `new`, `*` is any
 * member, and an alias may come first. The default export is the package itself, so `()` is
 * `new Default()`. A value declared with the type `T` is `T()`. Some steps stand for syntax:
 * `Base.@extends()` is called with each instance of a subclass, `Get().@decorates()` with each
 * decorated method, and `Markdown()` with the props of `<Markdown>`. The docs list the others.
 */
export type Path = string;

/**
 * Steps from a call's arguments: `0.messages`, `1.{to,cc}`. `*` is every field or element, `**`
 * every value at any depth, and `-1` the last argument. `this` is the receiver. On a library value,
 * `bindTools()` gives the arguments of its calls of that name, and `()` those of all its calls:
 * `this.bindTools().0`. `[type=mrkdwn]` keeps the objects whose field may have that value. `[]` is
 * each element of a list, or the value itself where a library takes one item or many. The docs
 * list the rarer steps.
 */
export type Selector = string;

/**
 * The shape of a value that the library makes. An array is a list of its one member. In an object,
 * `()` is what calling it gives, `[]` what iterating gives, and `*` any other field. A string is a
 * `Placeholder`, `=selector` for a value that is passed on, `@path` for a value of this library,
 * or `#Base` for an instance of any class of the project that extends `Base`.
 */
export type Template = string | Template[] | { [field: string]: Template };

export type Placeholder =
  /** A model's free text. */
  | '$text'
  /** A model's structured output, shaped by the role's `schema`. */
  | '$output'
  /** The arguments of a tool call, as an object or as JSON text. */
  | '$arguments'
  | '$toolName'
  /** Supplied by the application, and so a session value. */
  | '$session'
  /** An input of the program that is neither trusted nor untrusted text, such as a request body. */
  | '$input'
  /** An uploaded file: untrusted once it is a part of a model's message. */
  | '$upload'
  /** The text of a `source`. */
  | '$source'
  /** What was published to the channel of a `subscribe`. */
  | '$payload'
  /** What the role's callback returned. */
  | '$returned'
  /** Carries nothing. */
  | '$plain'
  /** New on every call. */
  | '$fresh'
  /** State that another system holds, looked up with the call's arguments. */
  | '$record';

/** Holds when something is selected and, if `equals` is given, surely is one of those values. */
export interface Test {
  at: Selector;
  equals?: (string | number | boolean)[];
  /** Holds only for text that has one of these in it. */
  contains?: string[];
  /** Holds only for an empty array or object. */
  isEmpty?: boolean;
  /** Holds only when the project asks for at least this major version of the first package. */
  sinceMajor?: number;
}

interface Common {
  /** The role applies only if this holds. */
  when?: Test;
  unless?: Test;
  /**
   * What the call gives. Without it, a path that goes on in the model is followed, and any other
   * result carries the labels of the arguments (of none, for actions and sinks).
   */
  result?: Template;
}

/** Returns text that an attacker may have written. With no `result`, all of it is `$source`. */
export interface SourceRole extends Common {
  is: 'source';
  /** In words: "the text of a PDF". */
  what: string;
  /** Fields, at any depth, that hold no text. */
  except?: string[];
}

export interface ModelRole extends Common {
  is: 'model';
  context: Selector[];
  /** What a function in the context is called with. */
  providerParams?: Template[];
  /** Collections of tools, or anything else whose presence means that tools are held. */
  tools?: Selector[];
  /** Tools that it holds unless this is so. */
  defaultTools?: { name: string; unless?: Test[] };
  /** Any of these switches all tools off, unless something at `toolsBackOn` may undo it. */
  toolsOff?: Test[];
  toolsBackOn?: Selector[];
  /** Where a list names the only tools that may be called. */
  onlyTools?: Test;
  /** Options whose presence turns on a hosted search. */
  webSearch?: Selector[];
  /** A person approves every tool call if any of these holds. */
  approvesAll?: Test[];
  /** A map from tool name to a value that, if it is one of `equals`, makes that tool wait. */
  approvesByName?: Test;
  /** How a plain object among the tools is read. Its selectors start at `0`, the object. */
  plainTool?: Omit<ToolRole, 'is'>;
  /** Read in place of `plainTool` when its `when` holds. */
  toolset?: Omit<ToolRole, 'is'>;
  /** A plain tool, at `0`, that passes any of these is hosted, and only reads or always asks. */
  readingTools?: Test[];
  /** A zod, valibot or JSON schema of the structured output, perhaps inside helper calls. */
  schema?: Selector[];
  /** Functions that are called with parts of the response. */
  callbacks?: Callback[];
}

export interface Callback {
  at: Selector;
  params: Template[];
}

/** Declares a tool. The first selector that finds a function is the handler. */
export interface ToolRole extends Common {
  is: 'tool';
  handler: Selector[];
  params: Template[];
  name?: Selector[];
  schema?: Selector[];
  /** Text that goes into the context of whoever holds the tool. */
  description?: Selector[];
  /** A person approves each call when this is `true`, or a function that always says so. */
  approval?: Selector[];
  /** The proposal, when the library passes it inside an object in some versions: `context`. */
  alsoUnder?: string;
  /** The part of the handler's result, at `0`, that the model sees, when that is not all of it. */
  shows?: Selector[];
  /** A function that turns the handler's result into what the model sees. */
  converter?: Selector[];
}

/** A tool that the provider runs. */
export interface HostedToolRole extends Common {
  is: 'hostedTool';
  acts: boolean;
}

export interface ActionRole extends Common {
  is: 'action';
  /** In words, as a verb phrase: "sends mail". */
  what: string;
  /** `payout` gives money away and `charge` takes it. */
  moves?: 'payout' | 'charge' | 'stock';
  recipient?: Selector[];
  /** A whole message as one string, in which a recipient can only be told by its name. */
  encodedMessage?: Selector[];
  amount?: Selector[];
  /** Ids of the records that it acts on. */
  pointer?: Selector[];
  /** Whose account it acts in. */
  identity?: Selector[];
  idempotencyKey?: Selector[];
}

/** An HTTP request. It is an action unless its method is GET, HEAD or OPTIONS. */
export interface RequestRole extends Common {
  is: 'request';
  url: Selector[];
  /** A base address that the client was made with. */
  baseUrl?: Selector[];
  method?: Selector[];
  defaultMethod: string;
  body?: Selector[];
  headers?: Selector[];
}

export interface SinkRole extends Common {
  is: 'sink';
  /** `page` is a response that is HTML if it is text, and otherwise `api`. */
  kind: 'html' | 'markdown' | 'page' | 'api' | 'screen' | 'index' | 'queue' | 'file' | 'log';
  from: Selector[];
}

/** Gives back its input, made safe for one kind of markup. */
export interface EncoderRole extends Common {
  is: 'encoder';
  safeFor: ('html' | 'markdown')[];
  from: Selector[];
}

/** Only says what a call or member gives. */
export interface ValueRole extends Common {
  is: 'value';
  result: Template;
}

/** Gives a hash, count or vector made from its arguments, and none of their text. */
export interface MeasureRole extends Common {
  is: 'measure';
}

/** Calls functions that it is given. */
export interface CallbackRole extends Common, Callback {
  is: 'callback';
  /** What the function returns is sent to a client. */
  responds?: boolean;
}

/** Puts a payload on a named channel, which every `subscribe` of this library to it receives. */
export interface PublishRole extends Common {
  is: 'publish';
  channel: Selector[];
  payload: Selector[];
  /** Receivers get the same object and not a copy, so they see each other's changes. */
  byReference?: boolean;
}

export interface SubscribeRole extends Common {
  is: 'subscribe';
  channel: Selector[];
  /** What the payload may be, beside what is seen to be published. */
  otherwise?: Template;
  /** Without one, `result` holds the payload. */
  callback?: Callback;
  /** The part of what was published that it receives. The payload is the last argument. */
  part?: Selector;
  /** The parts of the callback's result, at `0`, that go back on the channel. */
  republishes?: Selector[];
}

/** Does not return until a person has answered. */
export interface GateRole extends Common {
  is: 'gate';
}

/** Never returns, like a redirect that throws. */
export interface ExitRole extends Common {
  is: 'exit';
}

/** Makes or uses a validation schema: the value is kept for `schema` selectors. */
export interface ValidatorRole extends Common {
  is: 'validator';
  schema: Selector;
  input: Selector;
  /** The result is `{ success, data }`, with the data under this name. */
  wrappedIn?: string;
}

/** Changes its receiver, so that a variable that holds the receiver now holds the result. */
export interface MutatorRole extends Common {
  is: 'mutator';
}

export type DataRole =
  | SourceRole
  | ModelRole
  | ToolRole
  | HostedToolRole
  | ActionRole
  | RequestRole
  | SinkRole
  | EncoderRole
  | ValueRole
  | MeasureRole
  | CallbackRole
  | PublishRole
  | SubscribeRole
  | GateRole
  | ExitRole
  | ValidatorRole
  | MutatorRole;

export type Role = DataRole | (Common & (QueryRole | SchemaRole));
