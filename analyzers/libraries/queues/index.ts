import type { Library } from '../library.js';
import amqp from './amqp.js';
import bullmq from './bullmq.js';
import inngest from './inngest.js';
import kafka from './kafka.js';
import pgBoss from './pg-boss.js';
import pubsub from './pubsub.js';
import qstash from './qstash.js';
import redis from './redis.js';
import sqs from './sqs.js';
import triggerDev from './trigger-dev.js';

export const queues: Library[] = [
  amqp,
  bullmq,
  inngest,
  kafka,
  pgBoss,
  pubsub,
  qstash,
  redis,
  sqs,
  triggerDev,
];
