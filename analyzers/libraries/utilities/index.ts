import type { Library } from '../library.js';
import dataLoader from './dataloader.js';
import archives from './archives.js';
import blobStores from './blob-stores.js';
import cloudflareBindings from './cloudflare-bindings.js';
import embeddings from './embeddings.js';
import googleWorkspace from './google-workspace.js';
import ids from './ids.js';
import jsonParsers from './json-parsers.js';
import loggers from './loggers.js';
import nodeFs from './node-fs.js';
import s3 from './s3.js';
import spreadsheets from './spreadsheets.js';
import tokenCounters from './token-counters.js';
import warehouses from './warehouses.js';

export const utilities: Library[] = [
  archives,
  blobStores,
  cloudflareBindings,
  embeddings,
  googleWorkspace,
  ids,
  jsonParsers,
  loggers,
  nodeFs,
  s3,
  spreadsheets,
  tokenCounters,
  warehouses,
  dataLoader,
];
