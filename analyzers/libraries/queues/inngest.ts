import type { Library, Role, Selector } from '../library.js';
import { gives } from '../common-roles.js';
import { enqueues, job, worker } from './channels.js';

/** Triggers are the second argument until version 4, and then a part of the first. */
const TRIGGERS = ['1[].event', '0.triggers[].event', '0.triggers[].eventType().0'];

function sends(events: Selector): Role[] {
  return enqueues([`${events}[].name`], `${events}[].data`);
}

export default {
  name: 'Inngest',
  packages: ['inngest'],
  aliases: { $step: ['GetStepTools()'] },
  members: {
    'Inngest().send()': sends('0'),
    'Inngest().createFunction()': {
      ...worker([...TRIGGERS, '0.id'], '-1', {
        event: job,
        events: [job],
        step: '@$step',
        '*': '$plain',
      }),
      result: { id: '=0.id' },
    },
    'eventType().create()': gives({ name: '=this.eventType().0', data: '=0' }),
    '$step.run()': { is: 'callback', at: '1', params: ['=2', '=3'], result: '$returned' },
    '$step.invoke()': enqueues(['1.function.id'], '1.data'),
    '$step.sendEvent()': sends('1'),
    '$step.waitForEvent()': { is: 'subscribe', channel: ['1.event'], result: job },
  },
} satisfies Library;
