import { isConstant } from '../../values/read.js';
import type { ProposalLabel } from '../../values/types.js';
import { labelled, UNKNOWN } from '../../values/value.js';
import { namesPrice, namesSaleTable } from '../../vocabulary/money.js';
import type { Act } from '../acts.js';
import { type Bound, boundOf } from '../bounds.js';
import { valuesOfFact } from '../checks.js';
import type { Inquiry } from '../faults.js';
import { amountsOf, type Movement } from '../movements.js';
import { choicesIn, describeChoice, fieldNameOf } from '../proposals.js';

/** Has an amount no upper bound, or is it a price that the model states? */
export function askAmounts(inquiry: Inquiry): void {
  for (const act of inquiry.acts) {
    for (const movement of [...act.movements, ...pricesOf(act)]) {
      for (const proposal of amountsOf(movement)) judge(inquiry, act, movement, proposal);
    }
  }
}

function judge(inquiry: Inquiry, act: Act, movement: Movement, proposal: ProposalLabel): void {
  const isStated = isPrice(proposal);
  // A steered model wants to pay little and to be paid much.
  const side = isStated && movement.moves === 'charge' ? 'lower' : 'upper';
  const bound = boundOf(proposal, act, movement, side);
  if (!bound || (isStated && isPlainValidation(bound))) {
    inquiry.report(isStated ? 'limit' : 'amount', act, { proposal });
    return;
  }
  const note = `bounds ${describeChoice(proposal)} by ${bound.by}`;
  inquiry.accept({ kind: 'amount', site: bound.site, proposal, note });
}

function isPrice(label: ProposalLabel): boolean {
  return namesPrice(fieldNameOf(label));
}

/** A price between two constants is still the model's word. */
function isPlainValidation({ by, check }: Bound): boolean {
  return check ? valuesOfFact(check).some(isConstant) : by === 'its schema';
}

/** The price on a new order is what will be charged. */
function pricesOf({ query }: Act): Movement[] {
  if (query?.operation !== 'insert' || !namesSaleTable(query.table?.name ?? '')) return [];
  return query.writes
    .filter(({ column }) => namesPrice(column.name))
    .flatMap((write) => {
      const prices = choicesIn(write.value.params).filter(isPrice);
      return { moves: 'charge', amounts: [labelled(UNKNOWN, prices)], write };
    });
}
