const SLOTS = 2 ** 15;

/** Remembers results by id. A new one may push out an old one, so it never grows. */
export class Recent<Result> {
  private readonly ids = new Float64Array(SLOTS);
  private readonly results = new Array<Result | undefined>(SLOTS);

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
