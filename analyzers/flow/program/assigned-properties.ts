import type { Module } from '../../lower/ir.js';

/** The names of the properties that any file assigns to. */
export class AssignedProperties {
  private names: ReadonlySet<string>;
  private readonly asked = new Set<string>();

  constructor(modules: readonly Module[]) {
    this.names = namesIn(modules);
  }

  has(name: string): boolean {
    this.asked.add(name);
    return this.names.has(name);
  }

  /** Takes the names from edited files, and tells whether every answer so far still holds. */
  update(modules: readonly Module[]): boolean {
    const before = this.names;
    this.names = namesIn(modules);
    return [...this.asked].every((name) => before.has(name) === this.names.has(name));
  }
}

function namesIn(modules: readonly Module[]): Set<string> {
  return new Set(modules.flatMap((module) => module.assignedProperties));
}
