import { DAY } from '../duration';

const MEGABYTE = 1_000_000;

/** Far above realistic input, and low enough that no input exhausts time or memory. */
export const LIMITS = {
  /** Bytes of all files together. */
  fileBytes: 50 * MEGABYTE,
  /** Bytes of an unpacked link. */
  linkBytes: 20 * MEGABYTE,
  /** Lines, list items and maps in one input. A real export has about 40,000 per megabyte. */
  values: 5_000_000,
  /** Levels of lists and maps. */
  nesting: 64,
  /** Values that aliases add to an input, once expanded. */
  aliasValues: 1_000_000,
  /** Objects of any kind, simulated or not. */
  objects: 100_000,
  /** Replicas of one workload, and of all workloads together at the start. */
  replicas: 500_000,
  /** Nodes of one pool, and of all pools together at the start. */
  nodes: 15_000,
  /** Actions, expectations, or points of one load. */
  listItems: 200_000,
  /** Seconds of any duration, which is 400 days. */
  seconds: 400 * DAY,
  /** Requests per second. */
  rate: 1_000_000_000,
} as const;

export type LimitName = keyof typeof LIMITS;

/** Checking a document stops at about this many problems. */
export const MOST_PROBLEMS = 20;
