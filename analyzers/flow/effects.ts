import type { ActionRole } from '../libraries/library.js';
import type { Catalogue } from '../schema/catalogue.js';
import type { Query } from '../schema/model.js';
import { paramsOf } from '../values/selections.js';
import type { Site } from '../values/site.js';
import type {
  Facts,
  FunctionAtom,
  Label,
  ProposalSource,
  RecordLabel,
  Selection,
  TextLabel,
  ToolAtom,
  Value,
} from '../values/types.js';

/** One function, analysed for one set of abstract inputs. Frames and their calls form a graph. */
export interface Frame {
  readonly callee: FunctionAtom;
  readonly args: readonly Value[];
  readonly self: Value | undefined;
  /** A model's choices may reach it, so checks and records are followed. */
  readonly isDriven: boolean;
  effects: Effect[];
  /** By fact id, the test in this function that relies on what a helper has checked. */
  reliances?: Map<number, Site>;
  /** In code that a model drives, the last value of each variable, for the editor's suggestions. */
  readonly locals: (Value | undefined)[];
}

/** Something that a frame does. `facts` are those that the frame itself has established there. */
export type Effect = EffectBody & { readonly site: Site; readonly facts: Facts };

export type EffectOf<Kind extends Effect['kind']> = Extract<Effect, { kind: Kind }>;

export type EffectBody =
  | CallEffect
  | { readonly kind: 'return'; readonly value: Value }
  /** A library reads text that an attacker may have written. */
  | { readonly kind: 'source'; readonly result: Value }
  | ModelEffect
  | ToolEffect
  | QueryEffect
  | ActionEffect
  | SinkEffect
  /** The frame's parameters hold a proposal, and it is an authoriser by tag or name. */
  | { readonly kind: 'authorises'; readonly name: string; readonly proposals: readonly Value[] }
  /** A branch for one tool name was entered. */
  | { readonly kind: 'dispatch'; readonly name: string; readonly id: number }
  /** An `Untrusted` wrapper is used as a string. */
  | { readonly kind: 'coercion'; readonly how: Coercion; readonly wrapper: Site }
  | { readonly kind: 'unwrap'; readonly method: string; readonly wrapper: Site }
  /** Values go to a queue, or come from one. */
  | { readonly kind: 'publish'; readonly channel: string; readonly payload: Value }
  | { readonly kind: 'receive'; readonly channel: string; readonly payload: Value }
  | { readonly kind: 'gap'; readonly reason: string };

export type Coercion =
  'template' | 'concatenation' | 'conversion' | 'join' | 'json' | 'jsx' | 'cast' | 'field';

export interface CallEffect {
  readonly kind: 'call';
  readonly frame: Frame;
  readonly result: Value;
  /** The real inputs, when the frame's have stand-ins. */
  readonly given?: Inputs;
}

export interface ModelEffect {
  readonly kind: 'model';
  readonly library: string;
  /** The labelled text in its context. */
  readonly texts: readonly TextLabel[];
  readonly records: readonly RecordLabel[];
  readonly tools: readonly HeldTool[];
  readonly result: Value;
}

export interface HeldTool {
  readonly tool: ToolAtom;
  readonly isApproved: boolean;
}

export interface ToolEffect {
  readonly kind: 'tool';
  readonly name: string;
  readonly source: ProposalSource;
  readonly proposal: Value;
  /** The frames of its handler, each of which is also a `call` at this site. */
  readonly handlers: readonly Frame[];
  readonly result: Value;
  readonly description: readonly Label[];
  readonly isApproved: boolean;
}

export interface QueryEffect {
  readonly kind: 'query';
  readonly catalogue: Catalogue;
  readonly query: Query<Value>;
  readonly selection: Selection;
  readonly result: Value;
  /** The id of the constant that holds its SQL, by which a wrapper's caller is found. */
  readonly text: number | undefined;
  /** A builder that a helper returns runs where its caller awaits it. */
  readonly ranAt: Site;
}

export interface ActionEffect {
  readonly kind: 'action';
  /**
   * `call`: known only by its name, so two such calls are one action. `modelled`: a library model
   * describes it. `release`: it gives a key back, so that a claim on that key does not last.
   */
  readonly form: 'call' | 'modelled' | 'request' | 'release';
  /** The function that is called, the path of a request, or what a library model calls it. */
  readonly name: string;
  /** A verb phrase, for messages: "sends mail". */
  readonly what: string;
  /** False for a request that only reads, whose destination still matters. */
  readonly isPrivileged: boolean;
  readonly moves: ActionRole['moves'];
  readonly recipients: readonly Value[];
  readonly amounts: readonly Value[];
  readonly pointers: readonly Value[];
  readonly identities: readonly Value[];
  readonly idempotencyKeys: readonly Value[];
  /** Everything that it is given. */
  readonly args: readonly Value[];
  readonly isScopedClient: boolean;
}

export interface SinkEffect {
  readonly kind: 'sink';
  readonly sink:
    'html' | 'markdown' | 'api' | 'screen' | 'index' | 'queue' | 'file' | 'request' | 'log';
  /** Only the labels of text and of trust values. */
  readonly labels: readonly Label[];
}

export type Inputs = Pick<Frame, 'callee' | 'args' | 'self' | 'isDriven'>;

export function valuesOf({ callee, args, self }: Inputs): Value[] {
  return self ? [...args, ...callee.captures, self] : [...args, ...callee.captures];
}

/** What it acts on or picks by. */
export function valuesOfEffect(effect: Effect): Value[] {
  if (effect.kind === 'action') return [...effect.args];
  if (effect.kind === 'publish') return [effect.payload];
  if (effect.kind !== 'query') return [];
  const { conditions, writes, opaqueWrites } = effect.query;
  return [...paramsOf(conditions), ...writes.flatMap(({ value }) => value.params), ...opaqueWrites];
}

export function effectAt(site: Site, facts: Facts, body: EffectBody): Effect {
  if (body.kind !== 'call') return Object.assign(body, { site, facts });
  // Most effects are calls, and an object that is made at once is smaller and quicker to read.
  return { kind: 'call', frame: body.frame, result: body.result, given: body.given, site, facts };
}
