import type { Library } from '../library.js';
import { enqueues, job, worker } from './channels.js';

const queueName = ['this.().0'];

export default {
  name: 'BullMQ',
  packages: ['bullmq', 'bull', '@nestjs/bullmq'],
  aliases: { $queue: ['()', 'Queue()'] },
  members: {
    'Queue().add()': enqueues(queueName, '1'),
    // In Bull, the job's name may be left out.
    '().add()': enqueues(queueName, '{0,1}'),
    '$queue.addBulk()': enqueues(queueName, '0.*.data'),
    'FlowProducer().add()': enqueues(
      ['0.queueName', '0.children.*.queueName'],
      '0.data',
      '0.children.*.data',
    ),
    '$queue.process()': worker(queueName, '-1', job),
    // NestJS names its queues in decorators, which are not followed, so they count as one.
    'WorkerHost.@extends()': worker([], '0.process', job),
    'Worker()': worker(['0'], '1', job),
  },
} satisfies Library;
