import { runAsWorker } from 'synckit';
import { lintFile } from './lint-file.js';

runAsWorker(lintFile);
