import type { FuncCall } from 'libpg-query';
import { HOLE, type Shape } from '../model.js';
import { childrenOf, stringsOf } from '../sql/nodes.js';
import { invoke, routinesFor } from './routines.js';
import { concatRows, type Rows, rowShape } from './rows.js';
import { filtering, resolveHole, type Scope } from './scope.js';
import { cell, chosenBy, combine, either, elementOf, flatten, measure } from './shapes.js';

function words(list: string): Set<string> {
  return new Set(list.split(/\s+/));
}

/** Their result is a number, a flag, a date or a hash. Any other function may pass text on. */
const MEASURES = words(`count sum total avg stddev variance bool_and bool_or every length
  char_length character_length octet_length bit_length array_length cardinality json_length
  json_array_length jsonb_array_length json_typeof jsonb_typeof json_type json_valid typeof
  pg_typeof pg_column_size md5 sha1 sha2 sha224 sha256 sha384 sha512 digest hmac crypt crc32
  hashtext position strpos instr locate starts_with regexp_like regexp_count similarity
  word_similarity levenshtein ts_rank ts_rank_cd bm25 match abs round ceil ceiling floor trunc sqrt
  power mod sign to_number to_date to_timestamp date_part date_trunc extract age datediff julianday
  unixepoch num_nulls num_nonnulls jsonb_exists jsonb_path_exists json_contains`);
const JOINS = new Set(['concat', 'concat_ws', 'format', 'printf']);
const LISTS = words('array_agg json_agg jsonb_agg json_group_array json_arrayagg');
const AGGREGATES = words(`count sum total avg min max stddev variance bool_and bool_or every
  string_agg group_concat json_object_agg jsonb_object_agg ${[...LISTS].join(' ')}`);
const UNCHANGED = words(`to_json to_jsonb row_to_json array_to_json json jsonb json_strip_nulls
  jsonb_strip_nulls any_value first_value last_value`);
const OBJECTS = words('json_build_object jsonb_build_object json_object');
const ARRAYS = words('json_build_array jsonb_build_array json_array');
const ELEMENTS = words('unnest json_array_elements jsonb_array_elements');
/** These give their first argument, or a part of it; the others only say which. */
const FIRST_ARGUMENT = words('left right substr substring split_part btrim ltrim rtrim repeat');
const CALLER = words('auth.uid auth.jwt auth.email auth.role auth.user_id current_setting');

export function evaluateCall<Param>(scope: Scope<Param>, call: FuncCall): Shape<Param> {
  const rows = rowsOfRoutineCall(scope, call);
  if (rows) {
    const [only, ...others] = rows.fields;
    return only && others.length + rows.open.length === 0 ? only.shape : rowShape(rows);
  }
  const path = stringsOf(call.funcname);
  const name = path.at(-1) ?? '';
  const args = scope.walk.evaluateAll(scope, call.args);
  // `mode() WITHIN GROUP (ORDER BY x)` gives an x.
  const ordering = scope.walk.evaluateAll(
    call.agg_within_group ? scope : filtering(scope),
    call.agg_order,
  );
  scope.walk.evaluateAll(filtering(scope), [call.agg_filter, ...childrenOf(call.over)]);
  if (name.includes(HOLE) && args.length === 0) return resolveHole(scope);
  if (CALLER.has(path.join('.'))) return cell({ isCaller: true });
  const result = resultOf(name, call.agg_within_group ? [...args, ...ordering] : args);
  const isAggregate = AGGREGATES.has(name) && result.kind === 'cell';
  return isAggregate ? cell({ ...result.value, isAggregate }) : result;
}

/** The rows of a function that the schema defines; nothing for any other. */
export function rowsOfRoutineCall<Param>(
  scope: Scope<Param>,
  call: FuncCall,
): Rows<Param> | undefined {
  const name = stringsOf(call.funcname).join('.');
  // The database's idea of the caller says more than the body that a dump may give it.
  const routines = CALLER.has(name) ? [] : routinesFor(scope, name, call.args?.length ?? 0);
  if (routines.length === 0) return undefined;
  const args = scope.walk.evaluateAll(scope, call.args);
  const names = (call.args ?? []).map((arg) =>
    'NamedArgExpr' in arg ? arg.NamedArgExpr.name : '',
  );
  const argument = (parameter: string, position: number): Shape<Param> =>
    args[names.indexOf(parameter || undefined)] ??
    (names[position] === '' ? args[position] : undefined) ??
    cell();
  const results = routines.map((routine) => invoke(scope, routine, argument));
  return {
    ...concatRows(results),
    conditions: results.length > 1 ? [] : (results[0]?.conditions ?? []),
  };
}

/** From keys and values in turn. */
export function objectOf<Param>(args: Shape<Param>[]): Shape<Param> {
  const fields = new Map<string, Shape<Param>>();
  for (let index = 0; index < args.length; index += 2) {
    const [key = cell<Param>(), value] = args.slice(index, index + 2);
    const { literal } = flatten(key);
    if (typeof literal !== 'string' || !value) return cell(combine(args));
    fields.set(literal, value);
  }
  return { kind: 'row', fields, open: [] };
}

function resultOf<Param>(name: string, args: Shape<Param>[]): Shape<Param> {
  const [first = cell<Param>(), ...others] = args;
  if (MEASURES.has(name)) return measure(args);
  if (UNCHANGED.has(name)) return first;
  if (LISTS.has(name)) return { kind: 'list', element: first };
  if (ARRAYS.has(name)) return { kind: 'list', element: either(args) };
  if (OBJECTS.has(name)) return objectOf(args);
  if (ELEMENTS.has(name)) return either(args.map(elementOf));
  if (FIRST_ARGUMENT.has(name)) return chosenBy(others, [cell(combine([first]))]);
  if (name === 'if' || name === 'iif') return chosenBy([first], others);
  if (name === 'ifnull') return either(args);
  if (JOINS.has(name)) return cell({ ...combine(args), isJoined: true });
  return cell(combine(args));
}
