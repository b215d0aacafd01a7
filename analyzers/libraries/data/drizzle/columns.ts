import type { ColumnDefinition } from '../../../schema/model.js';
import { anyMemberOf, fieldOf, isList, stringsOf } from '../../../values/read.js';
import type { Value } from '../../../values/types.js';
import type { DataHost } from '../../data-layer.js';
import {
  argument,
  callsOf,
  findCall,
  isObject,
  longestChain,
  stringArgument,
  stringField,
  type Call,
} from '../shared/calls.js';
import { columnTypeOf, defaultValueOf, isTagged } from '../shared/column-types.js';
import { BUILDER_MAKERS, COLUMN_BUILDERS } from './names.js';

/** What a column builder such as `text('body').notNull()` says. */
export interface BuiltColumn {
  definition: ColumnDefinition;
  /** It has no name of its own, so the casing decides. */
  isNamedByKey: boolean;
  isUnique: boolean;
  /** Gives the column that it points to. */
  references: Value;
}

export function readColumn(key: string, builder: Value, host: DataHost): BuiltColumn {
  const chain = longestChain(builder) ?? [];
  const calls = callsOf(chain);
  const maker = findCall(chain, ...BUILDER_MAKERS);
  const call = maker
    ? calls[calls.findIndex(({ site }) => site === maker.site) + 1]
    : calls.find(({ name }) => COLUMN_BUILDERS.includes(name));
  const name = stringArgument(call) || undefined;
  const values = enumValues(maker ?? call);
  const mode = call?.args.filter(isObject).map((options) => stringField(options, 'mode'))[0];
  const isStoredAsOther = mode !== undefined && /boolean|timestamp|json/.test(mode);
  return {
    definition: {
      name: name ?? key,
      alias: key,
      type: values ? 'enum' : columnTypeOf(isStoredAsOther ? mode : ((maker ?? call)?.name ?? '')),
      values,
      defaultValue: defaultValueOf(argument(findCall(chain, 'default'))),
      isTagged: isTagged(builder),
      at: call && host.locate(call.site),
    },
    isNamedByKey: name === undefined,
    isUnique: findCall(chain, 'primaryKey', 'unique') !== undefined,
    references: argument(findCall(chain, 'references')),
  };
}

function enumValues(call: Call | undefined): string[] | undefined {
  if (!call) return undefined;
  const last = argument(call, -1);
  const isEnum = /enum/i.test(call.name);
  const members = isEnum || isList(last) ? last : fieldOf(last, 'enum');
  const values = members.items?.flatMap(stringsOf) ?? stringsOf(anyMemberOf(members));
  return values.length > 0 ? values : undefined;
}
