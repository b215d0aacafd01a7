import type { Library, Template } from '../library.js';
import { enqueues, worker } from './channels.js';

const message: Template = { value: '$payload', '*': '$plain' };

export default {
  name: 'KafkaJS',
  packages: ['kafkajs'],
  aliases: {
    $producer: ['Kafka().producer()', 'Producer()'],
    $consumer: ['Kafka().consumer()', 'Consumer()', '$consumer.subscribe()'],
  },
  members: {
    '$producer.send()': enqueues(['0.topic'], '0.messages.*.value'),
    '$producer.sendBatch()': enqueues(
      ['0.topicMessages.*.topic'],
      '0.topicMessages.*.messages.*.value',
    ),
    '$consumer.subscribe()': { is: 'mutator' },
    '$consumer.run()': worker(
      ['this.subscribe().0.topic', 'this.subscribe().0.topics.*'],
      '0.{eachMessage,eachBatch}',
      { message, batch: { messages: [message], '*': '$plain' }, '*': '$plain' },
    ),
  },
} satisfies Library;
