import type { Library } from '../library.js';
import ids from './ids.js';
import loggers from './loggers.js';
import nodeFs from './node-fs.js';

export const utilities: Library[] = [ids, loggers, nodeFs];
