import type { Library, Template } from '../library.js';
import { enqueues, worker } from './channels.js';

/** A handler is given one job until version 10, and then a list of them. */
const jobs: Template = { data: '$payload', '*': { data: '$payload' }, '[]': { data: '$payload' } };

export default {
  name: 'pg-boss',
  packages: ['pg-boss'],
  aliases: { $boss: ['()', 'PgBoss()'] },
  members: {
    '$boss.{send,sendAfter,sendThrottled,sendDebounced}()': enqueues(['0'], '1'),
    '$boss.schedule()': enqueues(['0'], '2'),
    '$boss.work()': worker(['0'], '-1', jobs),
    '$boss.fetch()': { is: 'subscribe', channel: ['0'], result: jobs },
  },
} satisfies Library;
