import type { CapacityPhase } from '../engine/cluster/evidence';
import type { Change } from '../scenario/actions';

export interface Step {
  /** `pass`: the check allowed the change. `hold`: it stopped or altered the change. `note`: neither. */
  outcome: 'pass' | 'hold' | 'note';
  text: string;
  /** The second at which this stops holding, for a countdown. */
  until?: number;
  /** A row of `figuresOf` says the same, so the page shows only that. */
  tabulated?: true;
}

export interface Remedy {
  text: string;
  /** Present when the fix is clear enough for one click. */
  changes?: Change[];
}

/** A finding in words. All of it is plain text. */
export interface Explanation {
  /** A few words: `web: 14 → 24 replicas`. */
  title: string;
  /** One plain sentence that stands alone, naming its subject and cause: the line in the feed. */
  sentence: string;
  /** The calculation, with the current numbers. */
  formula?: string;
  steps?: Step[];
  table?: { columns: string[]; rows: { cells: string[]; chosen?: boolean }[] };
  histograms?: {
    label: string;
    /** Adjacent buckets; `share` of the whole weight. */
    bars: { label: string; share: number }[];
    marks: { label: string; bar: number }[];
  }[];
  /** Where the time went, in order. */
  phases?: { phase: CapacityPhase; label: string; seconds: number }[];
  /** The message that a real cluster would log. */
  message?: string;
  /** What would change it. */
  remedies?: Remedy[];
}
