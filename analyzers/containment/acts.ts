import { type ActionEffect, valuesOfEffect } from '../flow/effects.js';
import { quoted } from '../prose.js';
import type { Query, Write } from '../schema/model.js';
import { writesOf } from '../values/queries.js';
import { identifiesSession } from '../values/selections.js';
import type { Value } from '../values/types.js';
import { labelled, UNKNOWN } from '../values/value.js';
import { namesAction } from '../vocabulary/actions.js';
import { namesSending } from '../vocabulary/destinations.js';
import { namesPayout, namesQuoting, namesSum } from '../vocabulary/money.js';
import type { Visit } from './handlers.js';
import { keepsHouse, tidiesUp } from './housekeeping.js';
import { type Movement, movementOf } from './movements.js';
import { choicesIn, fieldNameOf } from './proposals.js';

/** A privileged action: a write to the database, or anything that reaches outside. */
export interface Act {
  readonly visit: Visit;
  /** A verb phrase: "updates `orders`". */
  readonly what: string;
  readonly action?: ActionEffect;
  readonly query?: Query<Value>;
  readonly movements: readonly Movement[];
}

const VERBS = {
  insert: 'inserts into',
  update: 'updates',
  delete: 'deletes from',
  upsert: 'writes to',
};

export function actsAmong(visits: readonly Visit[]): Act[] {
  const acts = visits.flatMap((visit) => actOf(visit) ?? []);
  const isMoving = acts.some(({ movements }) => movements.length > 0);
  return acts.map((act) => {
    const { action } = act;
    if (!action) return act;
    if (action.form === 'request' && asksForQuote(act)) return { ...act, movements: [] };
    if (action.form === 'request') return isMoving ? act : withCallersMovement(act, action);
    const parts = acts.filter((other) => isPartOf(other, act));
    return leavingToParts(act, action, parts);
  });
}

/** Carriers give their rates in answer to a new shipment, which moves nothing until it is bought. */
function asksForQuote(act: Act): boolean {
  return movesOnlyByName(act) && namesQuoting(act.visit.handler.name);
}

function movesOnlyByName({ movements }: Act): boolean {
  return movements.every((it) => it.moves === 'stock' && it.amounts.length === 0);
}

/** The address of a request may say nothing, while `refundOrder()` around it says it all. */
function withCallersMovement(act: Act, { args }: ActionEffect): Act {
  const callers = act.visit.calls.map(({ effect }) => effect.frame.callee.def.name);
  const pays = callers.some(
    (name) => namesAction(name) && !namesSending(name) && namesPayout(name),
  );
  const sums = choicesIn(args).filter((it) => namesSum(fieldNameOf(it)));
  if (!pays || sums.length === 0) return act;
  return { ...act, movements: [{ moves: 'payout', amounts: [labelled(UNKNOWN, sums)] }] };
}

/** It is done inside the privileged function that `whole` calls. */
export function isPartOf({ visit }: Act, whole: Act): boolean {
  if (whole.action?.form !== 'call') return false;
  return visit.calls.some(
    ({ frame, effect }) =>
      frame === whole.visit.frame && effect.site.id === whole.visit.effect.site.id,
  );
}

/** What the body of a privileged function shows counts for more than the names in its call. */
function leavingToParts(act: Act, action: ActionEffect, parts: Act[]): Act {
  const [first] = parts;
  if (!first) return act;
  const picksRows = parts.some(({ query }) => query);
  const moves = parts.some(({ movements }) => movements.length > 0);
  // `releaseShipment` is seen to set a flag, and its name alone moves no stock.
  const isOnlyNamed = movesOnlyByName(act);
  return {
    ...act,
    visit: { ...act.visit, facts: first.visit.facts },
    action: picksRows ? { ...action, pointers: [], identities: [] } : action,
    movements: moves || isOnlyNamed ? [] : act.movements,
  };
}

function actOf(visit: Visit): Act | undefined {
  const { effect } = visit;
  if (effect.kind === 'query') return writeOf(visit, effect.query);
  if (effect.kind !== 'action' || !effect.isPrivileged || tidiesUp(effect)) return undefined;
  const { what, moves, amounts } = effect;
  return { visit, what, action: effect, movements: moves ? [{ moves, amounts }] : [] };
}

function writeOf(visit: Visit, query: Query<Value>): Act | undefined {
  const { operation, table } = query;
  if (operation === 'select' || operation === 'other' || !table) return undefined;
  if (keepsHouse(query)) return undefined;
  const movements = namedWritesOf(query).flatMap((write) => movementOf(query, write) ?? []);
  return { visit, what: `${VERBS[operation]} ${quoted(table.name)}`, query, movements };
}

/** Of the columns that are not listed, only those that the model can fill by naming them. */
export function namedWritesOf(query: Query<Value>): Write<Value>[] {
  const isNamed = ({ column, value }: Write<Value>): boolean =>
    choicesIn(value.params).some((it) =>
      [column.name, ...column.aliases].includes(fieldNameOf(it)),
    );
  return writesOf(query).filter((write) => query.writes.includes(write) || isNamed(write));
}

/** All that these visits or acts are given. */
export function valuesUsedBy(visits: readonly (Visit | Act)[]): Value[] {
  return visits.flatMap((it) => valuesOfEffect('visit' in it ? it.visit.effect : it.effect));
}

/** Its client is the session's, or it is told whose records it may touch. */
export function isScopedAction({ isScopedClient, identities }: ActionEffect): boolean {
  const isSessions = (value: Value): boolean =>
    identifiesSession([value]) && choicesIn([value]).length === 0;
  return isScopedClient || (identities.some(isSessions) && choicesIn(identities).length === 0);
}
