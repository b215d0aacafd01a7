import type { Frame } from '../../flow/effects.js';
import { type Node, nodesOf } from '../../lower/walk.js';
import { encloses, type Site, siteOf } from '../../values/site.js';
import type { Fault } from '../faults.js';
import { choicesIn, fieldNameOf } from '../proposals.js';
import { homeOf } from './groups.js';

/** The frame whose code the fix goes in. */
export function frameOf(fault: Fault): Frame | undefined {
  const { site, frames } = homeOf(fault);
  return [...frames].find(({ callee }) => encloses(callee.site, site));
}

/** Where the handler reads a fault's choice: `input.field`, or a variable of that name. */
export function readsOf(fault: Fault): Site[] {
  const { proposal } = fault;
  const frame = frameOf(fault);
  if (!proposal || !frame) return [];
  const { def, site } = frame.callee;
  const field = fieldNameOf(proposal);

  const holdsProposal = (node: Node): boolean => {
    const value = node.kind === 'local' ? frame.locals[node.slot] : undefined;
    return choicesIn(value ? [value] : []).some(({ source }) => source.id === proposal.source.id);
  };
  const isRead = (node: Node): boolean =>
    node.kind === 'member'
      ? node.key === field && holdsProposal(node.object)
      : node.kind === 'local' && def.slots[node.slot] === field && holdsProposal(node);

  return nodesOf(def)
    .filter(isRead)
    .map((node) => siteOf(site.file, node))
    .filter((read) => encloses(homeOf(fault).site, read));
}
