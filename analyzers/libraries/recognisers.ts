import type { Table } from '../schema/model.js';
import { stringsOf } from '../values/read.js';
import type { Path, UnseenCall } from './library.js';

/** Knows a client by its customary name, as in `res.send()`, when one of `methods` is called. */
export function methodOn(
  receiver: RegExp,
  alias: Path,
  methods: string[],
): (call: UnseenCall) => Path | undefined {
  return ({ names, args }) => {
    const [owner = '', method = ''] = names.slice(-2);
    const isMatch = methods.includes(method) && receiver.test(owner) && args.length > 0;
    return isMatch ? `${alias}.${method}` : undefined;
  };
}

/** The table of that name, if the project's schema declares one. */
export function declaredTable({ catalogue }: UnseenCall, name = ''): Table | undefined {
  const table = name === '' ? undefined : catalogue().findTable(name);
  return table?.isOpen === false ? table : undefined;
}

/** Knows a client by a method that only it has, whose first argument names a declared table. */
export function methodGivenTable(
  receiver: RegExp,
  alias: Path,
  methods: string[],
): (call: UnseenCall) => Path | undefined {
  const pathOf = methodOn(receiver, alias, methods);
  return (call) => {
    const path = pathOf(call);
    return path !== undefined && isGivenTable(call) ? path : undefined;
  };
}

/** The first argument is `table` or `table as alias`. */
export function isGivenTable(call: UnseenCall): boolean {
  const names = call.args.slice(0, 1).flatMap(stringsOf);
  return names.some((name) => declaredTable(call, name.split(' ')[0]));
}

/** Knows an SDK's client by a method such as `messages.create`, whose request has these fields. */
export function requestTo(
  owner: string,
  methods: string[],
  fields: string[],
): (call: UnseenCall) => Path | undefined {
  return ({ names, args: [request] }) => {
    const method = names.at(-1) ?? '';
    const isCalled = names.at(-2) === owner && methods.includes(method);
    const isMatch = isCalled && fields.every((field) => request?.fields?.has(field));
    return isMatch ? `$client.${owner}.${method}` : undefined;
  };
}
