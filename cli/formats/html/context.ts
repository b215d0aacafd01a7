import type { Element } from 'hast';
import type { Child } from 'hastscript';
import type { CheckReport } from '../../../rules/since/changes.js';
import type { Checkout } from './checkout.js';

/** What every part of the page is made from. */
export interface Context {
  report: CheckReport;
  checkout: Checkout;
  linesOf(file: string): string[];
}

export interface Section {
  id: string;
  title: string;
  /** How to read it, in a sentence or two. */
  guide: string;
  /** Shown beside its link. */
  count: number;
  filters?: Element[];
  body: Child;
}

export type Tone = 'danger' | 'caution' | 'safe' | 'neutral' | 'accent';
