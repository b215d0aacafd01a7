import { hashAll, mix } from '../../values/identity.js';
import type { Fact, Facts } from '../../values/types.js';

/** One tie may rest on another, so answers are shared and circular arguments are cut. */
export class TieSearch {
  private readonly pending = new Set<number>();
  private readonly ties = new Map<number, Fact | undefined>();
  private readonly scopes = new Map<number, boolean>();
  /** The keys of noes that may be due to a cut, and so last only until the next proof. */
  private readonly doubtful = new Set<number>();
  private cuts = 0;

  tie(subject: number, facts: Facts, prove: () => Fact | undefined): Fact | undefined {
    const key = mix(subject, hashAll(0, facts));
    if (this.pending.has(subject) && !this.ties.has(key)) {
      this.cuts++;
      return undefined;
    }
    return this.remembered(this.ties, key, undefined, () => {
      this.pending.add(subject);
      const proof = prove();
      this.pending.delete(subject);
      if (proof) this.doubtful.clear();
      return proof;
    });
  }

  isScoped(key: number, prove: () => boolean): boolean {
    return this.remembered(this.scopes, key, false, prove);
  }

  private remembered<Answer>(
    answers: Map<number, Answer>,
    key: number,
    no: Answer,
    prove: () => Answer,
  ): Answer {
    if (answers.has(key)) return answers.get(key) ?? no;
    if (this.doubtful.has(key)) {
      this.cuts++;
      return no;
    }
    const { cuts } = this;
    const answer = prove();
    if (answer === no && this.cuts > cuts) this.doubtful.add(key);
    else answers.set(key, answer);
    return answer;
  }
}
