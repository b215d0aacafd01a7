import type { Stream } from './run.js';

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const MANY_FILES = 200;
const CLEAR_LINE = '\r\x1b[K';

/** One line on a terminal, once a run has taken long enough to wonder about. */
export class Progress {
  private nextDrawAt = Date.now() + QUIET_MS;
  private isShown = false;

  constructor(private readonly stream: Stream) {}

  update(done: number, total: number): void {
    const isLast = done === total;
    // Nothing can be drawn during the analysis, so a long one is announced before it starts.
    const mustDraw = isLast && (this.isShown || total >= MANY_FILES);
    if (!this.stream.isTTY || (Date.now() < this.nextDrawAt && !mustDraw)) return;
    const text = isLast ? `Analysing ${total} files` : `Reading file ${done} of ${total}`;
    this.stream.write(CLEAR_LINE + text);
    this.isShown = true;
    this.nextDrawAt = Date.now() + REDRAW_MS;
  }

  clear(): void {
    if (this.isShown) this.stream.write(CLEAR_LINE);
    this.isShown = false;
  }
}
