import type { Change } from '../scenario/actions';

export interface KubectlResult {
  output: string;
  failed: boolean;
  changes: Change[];
}

export interface Completion {
  /** The line, with its last word made as complete as is certain. */
  line: string;
  /** What that word could become, if more than one thing. */
  candidates: string[];
}
