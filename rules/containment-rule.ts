import { placeOfFault, traceOfFaults } from '../analyzers/containment/fault-traces.js';
import type { Fault, FaultKind } from '../analyzers/containment/faults.js';
import { describeChoice } from '../analyzers/containment/proposals.js';
import { replacementsFor } from '../analyzers/containment/replacements.js';
import { siblingFinder } from '../analyzers/containment/siblings.js';
import { quoted } from '../analyzers/prose.js';
import { locationOf } from '../analyzers/values/site.js';
import type { Rule, Violation } from './rule.js';

interface ContainmentRule extends Pick<Rule, 'name' | 'description' | 'severity'> {
  fault: FaultKind;
  /** `choice` and `handler` are the names, as a message spells them. */
  explain(
    fault: Fault,
    names: { choice: string; handler: string },
  ): Pick<Violation, 'problem' | 'fix'>;
}

const REPLACEABLE = new Set<FaultKind>(['identity', 'limit', 'recipient']);

/** A rule that reports one kind of fault in the handlers that a model drives. */
export function containmentRule(rule: ContainmentRule): Rule {
  const { name, description, severity } = rule;
  return {
    name,
    description,
    severity,
    check: ({ containment, graph, project }) => {
      const groups = containment.faults(rule.fault);
      const siblingsOf = groups.some(([{ table }]) => table)
        ? siblingFinder(graph, containment)
        : () => [];
      return groups.map((group) => {
        const [fault] = group;
        const owner = (fault.visit?.handler ?? fault.handler).name;
        const choice = fault.proposal ? describeChoice(fault.proposal) : '';
        return {
          at: locationOf(placeOfFault(fault)),
          ...rule.explain(fault, { choice, handler: owner ? quoted(owner) : 'this handler' }),
          trace: traceOfFaults(group),
          related: siblingsOf(fault),
          suggestions: REPLACEABLE.has(fault.kind) ? replacementsFor(fault, project) : [],
        };
      });
    },
  };
}
