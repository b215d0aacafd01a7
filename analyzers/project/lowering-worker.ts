import { parentPort } from 'node:worker_threads';
import { lower } from '../lower/lower.js';
import { LoweringError } from '../lower/lowering-error.js';
import { pack } from './packed-module.js';

export interface Request {
  file: string;
  text: string;
}

/** An error loses its class and fields on the way between threads. */
export type Reply = { bytes: Uint8Array } | { message: string; start: number; end: number };

function replyTo({ file, text }: Request): Reply {
  try {
    return { bytes: pack(lower(file, text)) };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const { start, end } = error instanceof LoweringError ? error : { start: 0, end: 0 };
    return { message: error.message, start, end };
  }
}

parentPort?.on('message', (request: Request) => parentPort?.postMessage(replyTo(request)));
