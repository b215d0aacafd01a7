import type { Library } from '../library.js';
import bullmq from './bullmq.js';
import inngest from './inngest.js';
import kafka from './kafka.js';
import pgBoss from './pg-boss.js';
import qstash from './qstash.js';
import sqs from './sqs.js';
import triggerDev from './trigger-dev.js';

export const queues: Library[] = [bullmq, inngest, kafka, pgBoss, qstash, sqs, triggerDev];
