import { schemaOf } from '../../libraries/schemas.js';
import { ANY_ATOM, isTrulyUnknown, isUnknown, objectAtom } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { union } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { elementOf, fieldOf, isAbsent } from '../../values/read.js';
import type { Site, SourceFile } from '../../values/site.js';
import { filterAtoms, labelMapper } from '../../values/transform.js';
import type { LibraryAtom, Value } from '../../values/types.js';
import {
  atomsOf,
  hasShape,
  INPUT,
  isCode,
  isNever,
  labelled,
  make,
  NEVER,
  remake,
  single,
  Slot,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import type { Activation } from '../activation.js';
import { tolerantly } from '../calls/tolerance.js';
import { applyRoles } from '../libraries/library-calls.js';
import { packageValue, stepCall, stepInto } from '../libraries/library-values.js';
import { textWith } from '../operations/text.js';
import { wrapperOf } from '../operations/wrappers.js';
import { conform } from '../roles/validators.js';
import { withTags } from './declared-labels.js';
import type { Implementer } from './implementers.js';
import type { Meaning, Seed } from './meaning.js';

/** Enough arguments for any likely factory. */
const SOME_INPUTS = [INPUT, INPUT, INPUT, INPUT];

/** Adds to a value what its declared type says of it. `site` is where the type is written. */
export function applyMeaning(run: Activation, given: Value, meaning: Meaning, site: Site): Value {
  if (isAbsent(given)) return given;
  const isOpaque =
    given.atoms.some(given.atoms.some(isCode) ? isTrulyUnknown : isUnknown) &&
    !(given.holds & (Holds.code | Holds.wrapper) && given.depth === 0);
  const seeded = isOpaque && meaning.seeds ? seed(run, given, meaning.seeds, site) : undefined;
  let value = seeded ?? applyToParts(run, given, meaning, site);
  for (const tagged of meaning.tags ?? []) {
    value = withTags(value, tagged.tags, tagged.site, tagged.name);
  }
  return value;
}

function applyToParts(run: Activation, given: Value, meaning: Meaning, site: Site): Value {
  const apply = (part: Value, inner: Meaning): Value => applyMeaning(run, part, inner, site);
  const isOpaque = given.atoms.some(isUnknown);
  let value = given;
  for (const [name, inner] of meaning.fields ?? []) {
    const before = fieldOf(value, name);
    const after = apply(before, inner);
    if (after.id !== before.id) value = withField(value, name, after);
  }
  const { element, awaited, called, isMap } = meaning;
  if (element && value.items) {
    value = remake(value, { items: value.items.map((it) => apply(it, element)) });
  }
  const rest = element && !value.items ? elementOf(value) : NEVER;
  if (element && !isNever(rest)) {
    const atoms = isMap && isOpaque ? union(value.atoms, [objectAtom('map')]) : value.atoms;
    value = remake(value, { atoms, element: apply(rest, element) });
  }
  if (awaited) {
    const content = hasShape(value, 'promise') ? value.fields?.get(Slot.awaited) : undefined;
    value = content
      ? withField(value, Slot.awaited, apply(content, awaited))
      : apply(value, awaited);
  }
  const isUnseenFunction = called && isOpaque && !(value.holds & Holds.code);
  const result = isUnseenFunction ? apply(UNKNOWN, called) : NEVER;
  return result.holds & Holds.tracked ? withField(value, Slot.called, result) : value;
}

function seed(run: Activation, given: Value, seeds: Seed[], site: Site): Value | undefined {
  // Text or a choice that is typed as a class is still data. A client is a client whatever made it.
  const isData = given.holds & (Holds.words | Holds.proposal);
  const apt = seeds.filter(
    ({ kind }) => !isData || kind === 'wrapper' || kind === 'library' || kind === 'text',
  );
  const made = joinAll(apt.map((it) => valueOfSeed(run, it, given, site)));
  if (isNever(made)) return undefined;
  if (atomsOf(made, 'wrapper').length === 0 && given.holds & Holds.standIn) {
    return join(made, given);
  }
  const isClient = atomsOf(made, 'library').length > 0;
  const constants = make({ atoms: given.atoms.filter(({ kind }) => kind === 'constant') });
  return join(isClient ? labelled(made, given.labels) : made, constants);
}

function valueOfSeed(run: Activation, seed: Seed, given: Value, site: Site): Value {
  switch (seed.kind) {
    case 'wrapper': {
      const def = seed.own?.file.module.classes[seed.own.class];
      return wrapperOf(
        site,
        seed.own && def && { def, file: seed.own.file },
        given.labels.filter(({ kind }) => kind === 'text'),
      );
    }
    case 'text':
      return textWith(given.labels);
    case 'library':
      return librarySeed(run, seed, site);
    case 'implementer':
      return implementation(run, seed);
    case 'variable':
      return run.program.evaluateIn(run, seed.file, seed, (top) => variableSeed(top, seed, site));
  }
}

function librarySeed(run: Activation, seed: Extract<Seed, { kind: 'library' }>, at: Site): Value {
  const [root] = atomsOf(packageValue(run.program, seed.specifier), 'library');
  const type = seed.path.reduce<LibraryAtom | undefined>(
    (atom, name) => atom && stepInto(atom, name),
    root,
  );
  const args = seed.args.map((it) =>
    seed.isResult ? implementation(run, it) : run.program.globals.read(run, it.file, it.slot),
  );
  // The same type is the same value wherever it is written, so that calls share their analysis.
  const site = at.anonymous;
  const atom = type && stepCall(type, { args, site, isTagged: false });
  if (!atom) return NEVER;
  const roles = atom.state.roles.filter(({ role }) => role.is === 'value');
  return (
    applyRoles({ run, site, atom, args, receiver: UNKNOWN, isDiscarded: false }, roles) ??
    single(atom)
  );
}

function implementation(run: Activation, { file, slot, isFactory }: Implementer): Value {
  const { program } = run;
  const declared = program.globals.read(run, file, slot);
  if (!isFactory) {
    return joinAll(atomsOf(declared, 'class').map((it) => program.instanceOf(run, it)));
  }
  const [factory] = atomsOf(declared, 'function');
  if (!factory) return declared;
  return program.evaluateIn(run, file, factory.def, (top) =>
    resultOfCalling(top, declared, factory.site),
  );
}

function variableSeed(
  run: Activation,
  { file, path, use }: Extract<Seed, { kind: 'variable' }>,
  site: Site,
): Value {
  const [name = '', ...members] = path;
  const value = members.reduce(
    (object, key) => run.member(object, key, site),
    variableNamed(run, file, name, site),
  );
  if (use === 'value') return value.holds & Holds.code ? value : NEVER;
  if (use === 'result') return resultOfCalling(run, value, site);
  const schema = schemaOf(value);
  const parsed = schema.hasTransform ? conform(run, INPUT, schema, site) : NEVER;
  return parsed.holds & Holds.wrapper ? parsed : NEVER;
}

function variableNamed(run: Activation, file: SourceFile, name: string, site: Site): Value {
  const { modules, globals } = run.program;
  const imported = modules.imported(file, name);
  if (imported) return globals.valueOf(run, imported, site);
  const slot = file.module.functions[0]?.slots.indexOf(name) ?? -1;
  return slot < 0 ? UNKNOWN : globals.read(run, file, slot);
}

/** Only the clients and wrappers in a result belong to its type. Its text came from one call. */
function resultOfCalling(run: Activation, callee: Value, site: Site): Value {
  const args = atomsOf(callee, 'library').length > 0 ? [] : SOME_INPUTS;
  const result = tolerantly(run, () => run.awaited(run.call(callee, { site, args }), site));
  if (!(result.holds & (Holds.code | Holds.wrapper))) return NEVER;
  const unlabel = labelMapper(Holds.tracked, (label) =>
    label.kind === 'caller' ? label : undefined,
  );
  return unlabel(filterAtoms(result, (atom) => atom.kind !== 'constant' && atom !== ANY_ATOM));
}
