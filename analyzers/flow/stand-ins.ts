import { EMPTY, hashAll, type IdSet, setOf, union } from '../values/identity.js';
import { limitLabels } from '../values/label-bounds.js';
import { deriveAll, textLabel, TextState, withState } from '../values/labels.js';
import type { Site } from '../values/site.js';
import { rewriter } from '../values/transform.js';
import type { Label } from '../values/types.js';
import { Holds, remake } from '../values/value.js';

const MAX_STAND_INS = 12;

/**
 * Replaces each set of labels in a call's inputs by a numbered stand-in. A function that only
 * computes then needs one analysis for each shape of its inputs, whoever's text is in them.
 */
export class StandIns {
  private readonly sets: IdSet<Label>[] = [];
  private readonly positions = new Map<number, number>();

  constructor(private readonly site: Site) {}

  readonly hide = rewriter(
    (value) => (value.holds & (Holds.labels | Holds.guards)) !== 0,
    (value) => remake(value, { labels: this.standInFor(value.labels), guards: undefined }),
  );

  readonly reveal = rewriter(
    (value) => (value.holds & (Holds.labels | Holds.guards)) !== 0,
    (value) => {
      const labels = setOf(value.labels.flatMap((label) => this.labelsBehind(label)));
      return remake(value, { labels: limitLabels(labels), guards: undefined });
    },
  );

  private standInFor(labels: IdSet<Label>): IdSet<Label> {
    if (labels.length === 0) return labels;
    const key = hashAll(0, labels);
    const position = this.positions.get(key) ?? Math.min(this.sets.length, MAX_STAND_INS - 1);
    this.positions.set(key, position);
    this.sets[position] = union(this.sets[position] ?? EMPTY, labels);
    return [
      textLabel({ id: position + 1, site: this.site, what: String(position), grade: 'watched' }),
    ];
  }

  private labelsBehind(label: Label): readonly Label[] {
    const hidden = label.kind === 'text' ? this.sets[label.source.id - 1] : undefined;
    if (!hidden || label.kind !== 'text') return [label];
    if (label.state & TextState.measured) return deriveAll(hidden, 'measured');
    return hidden.map((it) => (it.kind === 'text' ? withState(it, label.state) : it));
  }
}
