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

/** Bodies are most of a module and many are never run, so each is parsed when it is first read. */
export function unpack(bytes: Buffer): Module {
  let end = bytes.indexOf(NEWLINE);
  const module = JSON.parse(bytes.toString('utf8', 0, end)) as Module;
  module.functions = module.functions.map((def, index, all) => {
    const start = end + 1;
    end = index === all.length - 1 ? bytes.length : bytes.indexOf(NEWLINE, start);
    return Object.assign(new LazyBody(bytes, start, end), def);
  });
  return module;
}

class LazyBody implements Pick<FunctionDef, 'body'> {
  /** An own property survives copying, and one shared getter keeps V8's object shapes few. */
  static readonly #property = {
    enumerable: true,
    get(this: LazyBody): Statement[] {
      this.#body ??= JSON.parse(
        this.#bytes.toString('utf8', this.#start, this.#end),
      ) as Statement[];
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
