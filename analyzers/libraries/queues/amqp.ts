import type { Library } from '../library.js';
import { enqueues, worker } from './channels.js';

export default {
  name: 'amqplib',
  packages: ['amqplib'],
  aliases: {
    $channel: ['connect().{createChannel,createConfirmChannel}()', '{Channel,ConfirmChannel}()'],
  },
  members: {
    '$channel.sendToQueue()': enqueues(['0'], '1'),
    // An exchange routes by bindings that are not followed, so any consumer may receive it.
    '$channel.publish()': enqueues([], '2'),
    '$channel.consume()': worker(['0'], '1', { content: '$payload', '*': '$plain' }),
  },
} satisfies Library;
