import type { Library } from '../library.js';
import { enqueues, job, worker } from './channels.js';

const queueName = ['this.().0'];

export default {
  name: 'BullMQ',
  packages: ['bullmq'],
  members: {
    'Queue().add()': enqueues(queueName, '1'),
    'Queue().addBulk()': enqueues(queueName, '0.*.data'),
    'FlowProducer().add()': enqueues(['0.**.queueName'], '0.data', '0.children.*.data'),
    'Worker()': worker(['0'], '1', job),
  },
} satisfies Library;
