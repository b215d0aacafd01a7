import { h } from 'hastscript';
import { visible } from '../../text.js';
import { changeLists } from '../../wording.js';
import type { Context, Section } from '../context.js';
import { excerpt } from '../excerpt.js';
import { searchable } from '../items.js';
import { empty, placed } from '../parts.js';

export function changes(context: Context): Section | undefined {
  const { since } = context.report;
  if (!since) return undefined;
  const lists = changeLists(since).map(([heading, steps]) => {
    const items = steps.map((step) =>
      h('li', searchable(step), placed(step, context), excerpt(step, context)),
    );
    return h('div.panel', h('h3', heading), h('ul.steps', items));
  });
  return {
    id: 'changes',
    title: 'Changes',
    guide:
      `Compared with ${since.mergeBase}, the merge base with ${visible(since.ref)}. ` +
      'Findings lists only what is new; the sections after it describe the whole project.',
    count: since.consumers.length + since.weakenings.length,
    body:
      lists.length > 0
        ? lists
        : empty('No labelled column has a new consumer, and no check is weakened.'),
  };
}
