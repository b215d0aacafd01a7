import type { Library } from '../library.js';
import { enqueues, worker } from './channels.js';

const taskId = ['this.().0.id'];

export default {
  name: 'Trigger.dev',
  packages: ['@trigger.dev/sdk'],
  aliases: { $task: ['{task,schemaTask}()'] },
  members: {
    $task: worker(['0.id'], '0.run', '$payload', '$plain'),
    '$task.{trigger,triggerAndWait}()': enqueues(taskId, '0'),
    '$task.{batchTrigger,batchTriggerAndWait}()': enqueues(taskId, '0.*.payload'),
    'tasks.{trigger,triggerAndWait,triggerAndPoll}()': enqueues(['0'], '1'),
    'tasks.{batchTrigger,batchTriggerAndWait}()': enqueues(['0'], '1.*.payload'),
  },
} satisfies Library;
