import type { Role, Selector, SubscribeRole, Template } from '../library.js';
import { sink } from '../common-roles.js';

/** A payload is received by the channel's workers, and is also a copy outside the database. */
export function enqueues(channel: Selector[], ...payload: Selector[]): Role[] {
  return [{ is: 'publish', channel, payload, result: '$plain' }, sink('queue', ...payload)];
}

export function worker(channel: Selector[], at: Selector, ...params: Template[]): SubscribeRole {
  return { is: 'subscribe', channel, callback: { at, params } };
}

export const job: Template = { data: '$payload', '*': '$plain' };
