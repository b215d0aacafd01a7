import type { FunctionDef, Module, Statement } from '../lower/ir.js';

const NEWLINE = 0x0a;

/**
 * A module as bytes, for the cache and for other threads: a line of JSON with all but the bodies
 * of its functions, then a line for each body.
 */
export function pack(module: Module): Buffer {
  const functions = module.functions.map((def) => ({ ...def, body: undefined }));
  const parts = [{ ...module, functions }, ...module.functions.map(({ body }) => body)];
  return Buffer.from(parts.map((part) => JSON.stringify(part)).join('\n'));
}

export function unpack(bytes: Buffer): Module {
  return unpackWith(bytes, (def, start, end) => {
    def.body = parse(bytes, start, end) as Statement[];
    return def;
  });
}

/** Parses each body when it is first read. A run that finds its report in the cache reads none. */
export function unpackLazily(bytes: Buffer): Module {
  return unpackWith(bytes, (def, start, end) =>
    Object.assign(new LazyBody(bytes, start, end), def),
  );
}

function unpackWith(
  bytes: Buffer,
  withBody: (def: FunctionDef, start: number, end: number) => FunctionDef,
): Module {
  let end = bytes.indexOf(NEWLINE);
  const module = parse(bytes, 0, end) as Module;
  module.functions = module.functions.map((def, index, all) => {
    const start = end + 1;
    end = index === all.length - 1 ? bytes.length : bytes.indexOf(NEWLINE, start);
    return withBody(def, start, end);
  });
  return module;
}

function parse(bytes: Buffer, start: number, end: number): unknown {
  return JSON.parse(bytes.toString('utf8', start, end));
}

class LazyBody implements Pick<FunctionDef, 'body'> {
  /** An own property survives copying, and one shared getter keeps V8's object shapes few. */
  static readonly #property = {
    enumerable: true,
    configurable: true,
    get(this: LazyBody): Statement[] {
      this.#body ??= parse(this.#bytes, this.#start, this.#end) as Statement[];
      return this.#body;
    },
  };

  declare readonly body: Statement[];
  readonly #bytes: Buffer;
  readonly #start: number;
  readonly #end: number;
  #body: Statement[] | undefined;

  constructor(bytes: Buffer, start: number, end: number) {
    this.#bytes = bytes;
    this.#start = start;
    this.#end = end;
    Object.defineProperty(this, 'body', LazyBody.#property);
  }
}
