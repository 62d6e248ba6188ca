import type { TextFile } from './import-input';

/** An autoscaler's reference names a workload's kind too, but only a workload has containers. */
const CONTAINERS = /\bcontainers"?: ?[\s[]/;

/** A heuristic used before parsing, because how files are read depends on the import's destination. */
export const mentionsWorkload = (files: TextFile[]): boolean => files.some(({ text }) => CONTAINERS.test(text));
