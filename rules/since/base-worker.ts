import { workerData } from 'node:worker_threads';
import { commitSource } from '../../analyzers/project/commit-source.js';
import { diskSource } from '../../analyzers/project/disk-source.js';
import { cachedLowerer } from '../../analyzers/project/module-cache.js';
import { loadVersion } from '../load-version.js';
import type { Base } from './prefetch.js';

const { root, mergeBase, config, cacheFolder } = workerData as Base;
const source = commitSource(root, mergeBase, diskSource(root));
const lower = cachedLowerer(cacheFolder);
const base = await loadVersion({ name: 'merge base', root, source, config, lower, cacheFolder });
await base.report();
