const SLOTS = 2 ** 15;

const caches: Recent<unknown>[] = [];

/** An analysis starts afresh, so that its work does not depend on an earlier one. */
export function forgetRecent(): void {
  for (const cache of caches) cache.clear();
}

/** Remembers results by id. A new one may push out an old one, so it never grows. */
export class Recent<Result> {
  private readonly ids = new Float64Array(SLOTS);
  private readonly results = new Array<Result | undefined>(SLOTS);

  constructor() {
    caches.push(this);
  }

  clear(): void {
    this.results.fill(undefined);
  }

  get(id: number): Result | undefined {
    const slot = id & (SLOTS - 1);
    return this.ids[slot] === id ? this.results[slot] : undefined;
  }

  set(id: number, result: Result): Result {
    const slot = id & (SLOTS - 1);
    this.ids[slot] = id;
    this.results[slot] = result;
    return result;
  }
}
