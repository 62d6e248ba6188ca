import type { Change } from '../scenario/actions';

export interface KubectlResult {
  output: string;
  failed: boolean;
  changes: Change[];
}

export interface Completion {
  /** The line, with its last word completed as far as is unambiguous. */
  line: string;
  /** The possible completions, if there are several. */
  candidates: string[];
}
