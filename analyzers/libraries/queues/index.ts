import type { Library } from '../library.js';
import bullmq from './bullmq.js';

export const queues: Library[] = [bullmq];
