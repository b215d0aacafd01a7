import type { EncoderRole, Role, Selector, SinkRole, Template, ValueRole } from './library.js';

/** Short forms of the roles that many models use in the same way. */

export function gives(result: Template): ValueRole {
  return { is: 'value', result };
}

export function sink(kind: SinkRole['kind'], ...from: Selector[]): SinkRole {
  return { is: 'sink', kind, from };
}

export function encodesHtml(...from: Selector[]): EncoderRole {
  return { is: 'encoder', safeFor: ['html'], from };
}

export const MEASURE: Role = { is: 'measure' };
export const EXIT: Role = { is: 'exit' };

/** Every selector that starts with one of `bases` and goes on with one of `rests`. */
export function under(bases: Selector[], ...rests: Selector[]): Selector[] {
  return bases.flatMap((base) => rests.map((rest) => `${base}.${rest}`));
}
