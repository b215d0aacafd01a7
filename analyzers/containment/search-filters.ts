import { distinct } from '../collections.js';
import { mayBeUndefined } from '../libraries/data/shared/calls.js';
import { ANY_KEY } from '../values/members.js';
import { fieldOf } from '../values/read.js';
import { identifiesSession, inputsOf } from '../values/selections.js';
import type { ProposalLabel, Selection } from '../values/types.js';
import type { Handler } from './handlers.js';
import { choicesIn, isSubject } from './proposals.js';

/** With this many filters that a model may leave out, a query is a search form. */
const MIN_OPTIONAL_FILTERS = 3;

/** It narrows a search that runs without it too, so it does not say who is asking. */
export function isSearchFilter(
  handler: Handler,
  selection: Selection,
  choice: ProposalLabel,
): boolean {
  const inputs = inputsOf(selection);
  // `input.customerId ?? session.customerId` stands in for the session.
  if (identifiesSession(inputs.filter((it) => isSubject(it, choice.subject)))) return false;
  const isOptional = ({ path }: ProposalLabel): boolean =>
    handler.proposals.some((proposal) =>
      mayBeUndefined(path.filter((step) => step !== ANY_KEY).reduce(fieldOf, proposal)),
    );
  const optional = distinct(choicesIn(inputs), ({ subject }) => subject).filter(isOptional);
  return isOptional(choice) && optional.length >= MIN_OPTIONAL_FILTERS;
}
