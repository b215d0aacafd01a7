import type { Library, Role, Selector, Template } from '../library.js';
import { sink } from '../common-roles.js';

const job: Template = { data: '$payload', '*': '$plain' };

function publishes(payload: Selector): Role[] {
  return [{ is: 'publish', channel: ['this.().0'], payload: [payload] }, sink('queue', payload)];
}

export default {
  name: 'BullMQ',
  packages: ['bullmq'],
  members: {
    'Queue().add()': publishes('1'),
    'Queue().addBulk()': publishes('0.*.data'),
    'FlowProducer().add()': [
      { is: 'publish', channel: ['0.queueName'], payload: ['0.data'] },
      sink('queue', '0.**.data'),
    ],
    'Worker()': { is: 'subscribe', channel: ['0'], callback: { at: '1', params: [job] } },
  },
} satisfies Library;
