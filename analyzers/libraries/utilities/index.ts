import type { Library } from '../library.js';
import blobStores from './blob-stores.js';
import cloudflareBindings from './cloudflare-bindings.js';
import embeddings from './embeddings.js';
import ids from './ids.js';
import loggers from './loggers.js';
import nodeFs from './node-fs.js';
import s3 from './s3.js';
import spreadsheets from './spreadsheets.js';
import tokenCounters from './token-counters.js';
import warehouses from './warehouses.js';

export const utilities: Library[] = [
  blobStores,
  cloudflareBindings,
  embeddings,
  ids,
  loggers,
  nodeFs,
  s3,
  spreadsheets,
  tokenCounters,
  warehouses,
];
