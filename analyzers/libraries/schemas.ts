import { isText, isUnknown } from '../values/atoms.js';
import {
  chainOf,
  elementsOf,
  entriesOf,
  fieldOf,
  isList,
  isOpen,
  onlyConstant,
  stringsOf,
} from '../values/read.js';
import type { Constraint, LibraryAtom, Value } from '../values/types.js';
import { atomsOf, TRUE } from '../values/value.js';
import { allowsNoProse } from './patterns.js';
import { SCHEMA_LIBRARIES } from './platform/validation.js';

/** What a zod, valibot or JSON schema lets through. */
export interface Schema {
  readonly body: SchemaBody;
  readonly isOptional: boolean;
  readonly transforms: readonly Value[];
  /** Here or further in. */
  readonly hasTransform: boolean;
}

export type SchemaBody =
  | { kind: 'unknown' }
  | { kind: 'leaf'; constraint: Constraint }
  | { kind: 'list'; element: Schema }
  | { kind: 'union'; options: Schema[] }
  | { kind: 'object'; fields: Map<string, Schema>; isOpen: boolean };

const ANYTHING = schemaWith({ kind: 'unknown' });
const MAX_DEPTH = 8;

const TOKEN_FORMATS = new Set(
  `uuid uuidv4 uuidv7 guid cuid cuid2 ulid nanoid date datetime time duration ipv4 ipv6 ip e164
   isoDate isoDateTime isoTimestamp isoTime date-time hash digits`.split(/\s+/),
);
const TEXT_FORMATS = new Set(['string', 'email', 'url', 'httpUrl', 'base64']);

const known = new WeakMap<Value, Schema>();

/** Finds a schema in a value, looking inside helpers such as `Output.object({ schema })`. */
export function schemaOf(value: Value, depth = 0): Schema {
  if (depth > MAX_DEPTH) return ANYTHING;
  const schema = known.get(value) ?? findSchema(value, depth + 1);
  known.set(value, schema);
  return schema;
}

/** A schema, or an object of them. One that cannot be seen may be either. */
export function isSchema(value: Value): boolean {
  const mayBeOne = ({ atoms }: Value): boolean =>
    atoms.some((atom) => atom.kind === 'library' || (atom.kind === 'opaque' && !isText(atom)));
  const isShape = atomsOf(value, 'object').length > 0;
  return mayBeOne(value) || (isShape && entriesOf(value).every(([, field]) => mayBeOne(field)));
}

function findSchema(value: Value, depth: number): Schema {
  const atoms = atomsOf(value, 'library');
  const chains = atoms.filter(isSchemaChain).map((atom) => readChain(atom, depth));
  if (chains.length > 0) return unionOf(chains);
  if (value.fields?.has('type') && isJsonType(value)) return readJsonSchema(value, depth);
  if (value.fields?.has('const')) return leafOf({ type: 'enum', count: 1 });
  const alternatives = value.fields?.get('anyOf') ?? value.fields?.get('oneOf');
  if (alternatives) return unionOf(elementsOf(alternatives).map((it) => schemaOf(it, depth)));
  const entries = entriesOf(value);
  const element = value.fields?.get('element');
  if (element && atoms.length === 0) return listOf(schemaOf(element, depth));
  const options = value.fields?.get('options') ?? value.fields?.get('enum');
  if (options && isList(options)) return leafOf(enumOf(options));
  const isShape =
    entries.length > 0 && entries.every(([, it]) => atomsOf(it, 'library').some(isSchemaChain));
  if (isShape && !value.fields?.has('schema')) return objectSchema(value, depth);
  const inner = [...atoms.flatMap(({ call }) => call?.args ?? []), ...entries.map(([, it]) => it)];
  return inner.map((it) => schemaOf(it, depth)).find((it) => it !== ANYTHING) ?? ANYTHING;
}

function isSchemaChain({ state }: LibraryAtom): boolean {
  return state.nodes.some(({ library }) => SCHEMA_LIBRARIES.includes(library));
}

function schemasInside(body: SchemaBody): readonly Schema[] {
  switch (body.kind) {
    case 'object':
      return [...body.fields.values()];
    case 'union':
      return body.options;
    case 'list':
      return [body.element];
    default:
      return [];
  }
}

function schemaWith(body: SchemaBody, base?: Schema): Schema {
  const transforms = base?.transforms ?? [];

  const hasTransform = transforms.length > 0 || schemasInside(body).some((it) => it.hasTransform);
  return { body, isOptional: base?.isOptional ?? false, transforms, hasTransform };
}

function leafOf(constraint: Constraint, base?: Schema): Schema {
  return schemaWith({ kind: 'leaf', constraint }, base);
}

function listOf(element: Schema): Schema {
  return schemaWith({ kind: 'list', element });
}

function isTextless({ body }: Schema): boolean {
  return body.kind === 'leaf' && body.constraint.type !== 'text';
}

function unionOf(options: Schema[]): Schema {
  const [only, ...others] = options;
  if (!only) return ANYTHING;
  return others.length === 0 ? only : schemaWith({ kind: 'union', options });
}

function enumOf(values: Value): Constraint {
  const count = isOpen(values) ? undefined : (values.items ?? entriesOf(values)).length;
  return { type: 'enum', count };
}

function objectSchema(shape: Value, depth: number, base?: Schema): Schema {
  const inherited = base?.body.kind === 'object' ? base.body : undefined;
  const fields = entriesOf(shape).map(([key, it]) => [key, schemaOf(it, depth)] as const);
  const isOpenShape = shape.atoms.some(isUnknown) || atomsOf(shape, 'library').length > 0;
  const isExtended = base !== undefined && inherited?.isOpen !== false;
  const all = new Map([...(inherited?.fields ?? []), ...fields]);
  return schemaWith({ kind: 'object', fields: all, isOpen: isOpenShape || isExtended });
}

function readChain(atom: LibraryAtom, depth: number): Schema {
  let isInShape = false;
  return chainOf(atom).reduce((schema, { name, call }) => {
    if (call) return applyStep(schema, name, call.args, depth);
    const field =
      isInShape && schema.body.kind === 'object' ? schema.body.fields.get(name) : undefined;
    isInShape = name === 'shape';
    return field ?? schema;
  }, ANYTHING);
}

/** One call of zod, or one action of a valibot pipe. The two share most names. */
function applyStep(schema: Schema, name: string, args: readonly Value[], depth: number): Schema {
  const [first = TRUE, second = TRUE] = args;
  const inner = (): Schema => (args.length > 0 ? schemaOf(first, depth) : schema);
  switch (name) {
    case 'object':
    case 'strictObject':
      return objectSchema(first, depth);
    case 'looseObject':
      return opened(objectSchema(first, depth));
    case 'passthrough':
    case 'loose':
    case 'catchall':
      return opened(schema);
    case 'extend':
    case 'safeExtend':
      return objectSchema(first, depth, schema);
    case 'merge':
    case 'and':
      return merged(schema, inner());
    case 'pick':
    case 'omit':
      return mapFields(schema, (field, key) =>
        first.fields?.has(key) === (name === 'pick') ? field : undefined,
      );
    case 'partial':
      return mapFields(inner(), (field) => ({ ...field, isOptional: true }));
    case 'array':
      return listOf(inner());
    case 'union':
    case 'discriminatedUnion':
    case 'variant':
      return unionOf(elementsOf(isList(first) ? first : second).map((it) => schemaOf(it, depth)));
    case 'or':
      return unionOf([schema, inner()]);
    case 'optional':
    case 'nullable':
    case 'nullish':
      return { ...inner(), isOptional: true };
    case 'preprocess':
      return schemaOf(second, depth);
    case 'pipe':
      return args.reduce((piped, step) => pipe(piped, step, depth), schema);
    case 'transform':
      return { ...schema, transforms: [...schema.transforms, first], hasTransform: true };
    case 'intersection':
      return merged(inner(), schemaOf(second, depth));
    case 'tuple':
      return listOf(
        unionOf([...elementsOf(first), ...args.slice(1)].map((it) => schemaOf(it, depth))),
      );
    case 'record':
    case 'partialRecord':
      return args.length > 1 && isTextless(inner()) && isTextless(schemaOf(second, depth))
        ? leafOf({ type: 'token' })
        : ANYTHING;
    case 'null':
    case 'null_':
      return leafOf({ type: 'enum', count: 1 });
    case 'rest':
    case 'any':
    case 'unknown':
    case 'lazy':
    case 'custom':
      return ANYTHING;
    case 'toJSONSchema':
      return inner();
    default:
      return applyConstraint(schema, name, first);
  }
}

function pipe(schema: Schema, step: Value, depth: number): Schema {
  const [atom] = atomsOf(step, 'library');
  if (!atom) return schema;
  return chainOf(atom).reduce(
    (piped, { name, call }) => (call ? applyStep(piped, name, call.args, depth) : piped),
    schema,
  );
}

function applyConstraint(schema: Schema, name: string, argument: Value): Schema {
  if (TOKEN_FORMATS.has(name)) return leafOf({ type: 'token' }, schema);
  if (TEXT_FORMATS.has(name)) return leafOf({ type: 'text' }, schema);
  if (name === 'boolean' || name === 'stringbool') return leafOf({ type: 'boolean' });
  if (name === 'literal') return leafOf({ type: 'enum', count: 1 });
  if (['enum', 'enum_', 'nativeEnum', 'picklist'].includes(name)) return leafOf(enumOf(argument));
  const current = schema.body.kind === 'leaf' ? schema.body.constraint : undefined;
  if (name === 'number' || name === 'bigint') return leafOf({ type: 'number' });
  if (['int', 'int32', 'integer'].includes(name)) {
    return leafOf({ ...current, type: 'number', isInteger: true }, schema);
  }
  if (name === 'regex' && atomsOf(argument, 'regex').some(allowsNoProse)) {
    return leafOf({ type: 'token' }, schema);
  }
  return current?.type === 'number'
    ? leafOf({ ...current, ...boundOf(name, argument) }, schema)
    : schema;
}

/** A bound that is computed, such as `50 * 100`, is there though its size is not known. */
function boundOf(name: string, argument: Value): Pick<Constraint, 'min' | 'max'> {
  const given = onlyConstant(argument)?.value;
  const size = typeof given === 'number' ? given : NaN;
  if (['max', 'lte', 'lt', 'maxValue', 'maximum'].includes(name)) return { max: size };
  if (['min', 'gte', 'gt', 'minValue', 'minimum'].includes(name)) return { min: size };
  if (name === 'positive') return { min: 1 };
  return name === 'nonnegative' ? { min: 0 } : {};
}

function opened(schema: Schema): Schema {
  return schema.body.kind === 'object'
    ? schemaWith({ ...schema.body, isOpen: true }, schema)
    : schema;
}

function merged(a: Schema, b: Schema): Schema {
  if (a.body.kind !== 'object' || b.body.kind !== 'object') return ANYTHING;
  const fields = new Map([...a.body.fields, ...b.body.fields]);
  return schemaWith({ kind: 'object', fields, isOpen: a.body.isOpen || b.body.isOpen });
}

function mapFields(
  schema: Schema,
  map: (field: Schema, key: string) => Schema | undefined,
): Schema {
  if (schema.body.kind !== 'object') return schema;
  const fields = [...schema.body.fields].flatMap(([key, field]) => {
    const mapped = map(field, key);
    return mapped ? [[key, mapped] as const] : [];
  });
  return schemaWith({ ...schema.body, fields: new Map(fields) }, schema);
}

/** Google's SDK spells the types as members of an enum. */
function jsonTypesOf(schema: Value): string[] {
  const type = fieldOf(schema, 'type');
  const names = [type, ...(type.items ?? [])].flatMap(stringsOf);
  return [...names, ...atomsOf(type, 'library').map(({ name }) => name)].map((it) =>
    it.toLowerCase(),
  );
}

function isJsonType(schema: Value): boolean {
  return jsonTypesOf(schema).some((it) =>
    /^(?:object|array|string|number|integer|boolean|null)$/.test(it),
  );
}

function readJsonSchema(schema: Value, depth: number): Schema {
  const types = jsonTypesOf(schema);
  const field = (name: string): Value | undefined => schema.fields?.get(name);
  const [properties, items, values] = [field('properties'), field('items'), field('enum')];
  if (values) return leafOf(enumOf(values));
  if (field('const') ?? types.every((it) => it === 'null')) {
    return leafOf({ type: 'enum', count: 1 });
  }
  if (types.includes('object')) return properties ? objectSchema(properties, depth) : ANYTHING;
  if (types.includes('array')) return listOf(items ? schemaOf(items, depth) : ANYTHING);
  if (types.includes('string')) {
    const patterns = stringsOf(fieldOf(schema, 'pattern')).map((pattern) => ({
      pattern,
      flags: '',
    }));
    const isToken =
      stringsOf(fieldOf(schema, 'format')).some((it) => TOKEN_FORMATS.has(it)) ||
      patterns.some(allowsNoProse);
    return leafOf({ type: isToken ? 'token' : 'text' });
  }
  if (types.includes('boolean')) return leafOf({ type: 'boolean' });
  const bounds = entriesOf(schema).map(([name, value]) => boundOf(name, value));
  return leafOf(
    Object.assign(
      { type: 'number', isInteger: types.includes('integer') },
      ...bounds,
    ) as Constraint,
  );
}
