import type { Library } from '../library.js';
import { enqueues, worker } from './channels.js';

export default {
  name: 'Google Cloud Pub/Sub',
  packages: ['@google-cloud/pubsub'],
  aliases: { $topic: ['PubSub().topic()', 'Topic()'] },
  members: {
    // Subscriptions are tied to topics outside the code, so all count as one channel.
    '$topic.{publishMessage,publishJSON,publish}()': enqueues([], '0'),
    'PubSub().subscription().on()': worker([], '1', { data: '$payload', '*': '$plain' }),
  },
} satisfies Library;
