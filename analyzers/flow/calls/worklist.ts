/** A set that gives back its members in the order in which they first finished. */
export class Worklist<Item extends { finishedAt: number }> {
  private readonly members = new Set<Item>();
  /** The earliest is last. */
  private readonly order: Item[] = [];
  private isSorted = true;

  add(item: Item): void {
    if (this.members.has(item)) return;
    this.members.add(item);
    this.order.push(item);
    this.isSorted = false;
  }

  /** The earliest of those that finished after the given time. */
  take(after: number): Item | undefined {
    // It is nearly sorted, which the built-in sort makes use of.
    if (!this.isSorted) this.order.sort((a, b) => b.finishedAt - a.finishedAt);
    this.isSorted = true;
    const index = this.order.findLastIndex(({ finishedAt }) => finishedAt > after);
    const [item] = index < 0 ? [] : this.order.splice(index, 1);
    return !item || this.members.delete(item) ? item : this.take(after);
  }

  delete(item: Item): void {
    this.members.delete(item);
  }
}
