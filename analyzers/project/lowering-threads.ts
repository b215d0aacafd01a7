import { availableParallelism } from 'node:os';
import { LoweringError } from '../lower/lowering-error.js';
import { packAnew, type Packer } from './lowerer.js';
import type { Reply, Request } from './lowering-worker.js';
import { CORES_PER_THREAD, startThread } from './thread.js';

const WORKER = new URL('./lowering-worker.js', import.meta.url);
/** Each thread loads and warms up its own parser, which takes as long as this much text. */
const CHARACTERS_WORTH_A_THREAD = 2_000_000;
const MAX_THREADS = 6;

/**
 * Lowers in other threads, which start when there is text for them and stop when it is done.
 * Even one helps: it loads the parser while this thread reads the cache and loads the analysis.
 * With `isEager` the first starts now, in case it is needed.
 */
export function packInThreads({ cores = availableParallelism(), isEager = false } = {}): Packer {
  if (cores < 2) return packAnew;
  const maxThreads = Math.min(Math.floor(cores / CORES_PER_THREAD), MAX_THREADS);
  let threads = isEager ? [new Thread()] : [];
  return (file, text) => {
    threads = threads.filter(({ isStopped }) => !isStopped).sort((a, b) => a.load - b.load);
    let [thread] = threads;
    if (!thread || (thread.load > CHARACTERS_WORTH_A_THREAD && threads.length < maxThreads)) {
      thread = new Thread();
      threads.push(thread);
    }
    return thread.pack({ file, text });
  };
}

interface Job {
  request: Request;
  resolve(bytes: Buffer | Promise<Buffer>): void;
  reject(error: Error): void;
}

class Thread {
  /** The characters that it has been given. */
  load = 0;
  isStopped = false;
  private readonly jobs: Job[] = [];
  private readonly worker = startThread(WORKER)
    .on('message', (reply: Reply) => {
      this.settle(reply);
    })
    .on('error', () => {
      this.takeOver();
    });

  constructor() {
    // It may never be given any text.
    this.worker.unref();
  }

  pack(request: Request): Promise<Buffer> {
    this.worker.ref();
    this.load += request.text.length;
    this.worker.postMessage(request);
    return new Promise((resolve, reject) => this.jobs.push({ request, resolve, reject }));
  }

  private settle(reply: Reply): void {
    const job = this.jobs.shift();
    if ('bytes' in reply) {
      const { buffer, byteOffset, length } = reply.bytes;
      job?.resolve(Buffer.from(buffer, byteOffset, length));
    } else job?.reject(new LoweringError(reply.message, reply.start, reply.end));
    if (this.jobs.length > 0) return;
    this.isStopped = true;
    void this.worker.terminate();
  }

  /** A thread that cannot start or runs out of memory costs speed, never a result. */
  private takeOver(): void {
    this.isStopped = true;
    for (const job of this.jobs.splice(0)) {
      job.resolve(packAnew(job.request.file, job.request.text));
    }
  }
}
