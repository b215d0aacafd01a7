import type { Fault, FaultKind } from '../analyzers/containment/faults.js';
import {
  choicesOf,
  faultGroups,
  homeOf,
  placeOfFault,
} from '../analyzers/containment/findings/groups.js';
import { replacementsFor } from '../analyzers/containment/findings/replacements.js';
import { siblingFinder } from '../analyzers/containment/findings/siblings.js';
import { traceOfFaults } from '../analyzers/containment/findings/traces.js';
import { describeChoice } from '../analyzers/containment/proposals.js';
import { listed, quoted } from '../analyzers/prose.js';
import { locationOf } from '../analyzers/values/site.js';
import type { Rule, Violation } from './rule.js';

interface ContainmentRule extends Pick<Rule, 'name' | 'description' | 'severity'> {
  fault: FaultKind;
  /** `choice` and `handler` are the names, as a message spells them. */
  explain: (
    fault: Fault,
    names: { choice: string; handler: string },
  ) => Pick<Violation, 'problem' | 'fix'>;
}

const REPLACEABLE = new Set<FaultKind>(['identity', 'limit', 'recipient']);

/** A rule that reports one kind of fault in the handlers that a model drives. */
export function containmentRule({ fault: kind, explain, ...meta }: ContainmentRule): Rule {
  return {
    ...meta,
    fault: kind,
    check: ({ containment, graph, project }) => {
      const groups = faultGroups(containment.assessments, kind);
      if (groups.length === 0) return [];
      const siblingsOf = siblingFinder(graph, containment);
      return groups.map((group) => {
        const [fault] = group;
        const { name } = homeOf(fault);
        const choice = listed(choicesOf(group).map(describeChoice).sort());
        return {
          at: locationOf(placeOfFault(fault)),
          ...explain(fault, { choice, handler: name ? quoted(name) : 'this handler' }),
          trace: traceOfFaults(group),
          related: siblingsOf(fault),
          suggestions: REPLACEABLE.has(kind) ? replacementsFor(fault, project) : [],
        };
      });
    },
  };
}
