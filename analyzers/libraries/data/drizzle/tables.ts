import type { Table } from '../../../schema/model.js';
import { encloses, siteOf, type Site } from '../../../values/site.js';
import type { Value } from '../../../values/types.js';
import type { DataHost } from '../../data-layer.js';
import {
  argument,
  callsOf,
  findCall,
  isFunction,
  longestChain,
  longestString,
  type Call,
  type Chain,
} from '../shared/calls.js';
import { SCHEMA_MAKERS, TABLE_CREATORS, TABLE_MAKERS, VIEW_MAKERS } from './names.js';

const MAKERS = new Set([...TABLE_MAKERS, ...VIEW_MAKERS, 'table', 'withRLS']);

/** The call that declares a table or view. */
export interface Declaration {
  call: Call;
  /** The database's name, with its schema. */
  name: string;
  isView: boolean;
}

export function declarationOf(chain: Chain, host: DataHost): Declaration | undefined {
  const calls = callsOf(chain);
  const creator = findCall(chain, ...TABLE_CREATORS);
  const call = creator ? calls[1] : calls.find(({ name }) => MAKERS.has(name));
  const given = argument(call);
  const name = longestString(creator ? host.invoke(argument(creator), [given]) : given);
  if (!call || name === undefined) return undefined;
  const schema = longestString(argument(findCall(chain, ...SCHEMA_MAKERS)));
  return {
    call,
    name: schema === undefined ? name : `${schema}.${name}`,
    isView: VIEW_MAKERS.includes(call.name),
  };
}

/** The object of column builders, by field. */
export function buildersOf({ call }: Declaration, host: DataHost): Value {
  const columns = argument(call, 1);
  return isFunction(columns) ? host.invoke(columns, [host.valueAt('')]) : columns;
}

/** The table that a table value, or one of its columns, stands for. */
export function tableOf(value: Value, host: DataHost): Table | undefined {
  const declaration = declarationOf(longestChain(value) ?? [], host);
  return declaration && host.catalogue.table(declaration.name);
}

/** The relational API knows a table by the name of the variable that holds it. */
export function variableAt(site: Site): string | undefined {
  const [topLevel] = site.file.module.functions;
  const statement = topLevel?.body.find((each) => encloses(siteOf(site.file, each), site));
  if (statement?.kind !== 'declare' || statement.value?.kind === 'closure') return undefined;
  return 'slot' in statement.target ? topLevel?.slots[statement.target.slot] : undefined;
}
