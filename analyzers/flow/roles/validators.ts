import type { ValidatorRole } from '../../libraries/library.js';
import { type Schema, schemaOf } from '../../libraries/schemas.js';
import { NUMBER_ATOM, objectAtom, STRING_ATOM } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { setOf } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { derive, alteredProposal } from '../../values/labels.js';
import { elementOf, entriesOf, fieldOf, isUndefined } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Atom, Constraint, Label, Value } from '../../values/types.js';
import {
  BOOLEAN,
  isNever,
  listOf,
  make,
  objectOf,
  remake,
  UNDEFINED,
  UNKNOWN,
} from '../../values/value.js';
import type { Activation } from '../activation.js';
import { select } from '../libraries/selectors.js';
import type { RoleScope } from '../libraries/templates.js';

const UNKNOWN_FIELDS = objectOf(Object.entries({ error: UNKNOWN, issues: UNKNOWN }));

export function applyValidator(scope: RoleScope, role: ValidatorRole): Value {
  const input = select(scope, [role.input])[0] ?? UNKNOWN;
  const schema = schemaOf(joinAll(select(scope, [role.schema])));
  const isWorthIt = input.holds & Holds.tracked || schema.hasTransform;
  const data = isWorthIt ? conform(scope.run, input, schema, scope.site) : join(input, UNKNOWN);
  if (role.wrappedIn === undefined) return data;
  return join(
    objectOf(Object.entries({ success: BOOLEAN, [role.wrappedIn]: data })),
    UNKNOWN_FIELDS,
  );
}

/** What is left of a value once it has passed a schema. */
export function conform(run: Activation, value: Value, schema: Schema, site: Site): Value {
  const shaped = shape(run, value, schema, site);
  const filled = schema.isOptional ? join(shaped, UNDEFINED) : shaped;
  return schema.transforms.reduce((input, transform) => {
    const output = run.callBack(transform, [input], site);
    return isNever(output) ? input : output;
  }, filled);
}

function shape(run: Activation, value: Value, schema: Schema, site: Site): Value {
  const { body } = schema;
  switch (body.kind) {
    case 'unknown':
      return value;
    case 'leaf':
      return constrain(value, body.constraint);
    case 'list': {
      const element = elementOf(value);
      return listOf(conform(run, isNever(element) ? UNKNOWN : element, body.element, site));
    }
    case 'union':
      return joinAll(body.options.map((option) => conform(run, value, option, site)));
    case 'object': {
      const fields = [...body.fields].map(([key, inner]): [string, Value] => {
        const field = fieldOf(value, key);
        return [key, conform(run, isUndefined(field) ? UNKNOWN : field, inner, site)];
      });
      if (!body.isOpen) return objectOf(fields);
      const all = new Map([...entriesOf(value), ...fields]);
      return remake(value, { atoms: setOf([...value.atoms, objectAtom('object')]), fields: all });
    }
  }
}

function constrain(value: Value, constraint: Constraint): Value {
  const labels = value.labels.flatMap((label): Label | [] => {
    if (label.kind === 'proposal') {
      const isKnown =
        label.constraint && label.constraint.type !== 'text' && constraint.type === 'text';
      if (isKnown || label.derivation !== 'exact') return label;
      return alteredProposal(label, { constraint });
    }
    return label.kind === 'text' && constraint.type !== 'text'
      ? (derive(label, 'measured') ?? [])
      : label;
  });
  return make({ atoms: atomsFor(constraint), labels: setOf(labels) });
}

function atomsFor({ type }: Constraint): readonly Atom[] {
  if (type === 'boolean') return BOOLEAN.atoms;
  if (type === 'number') return [NUMBER_ATOM];
  return type === 'text' ? [STRING_ATOM] : UNKNOWN.atoms;
}
