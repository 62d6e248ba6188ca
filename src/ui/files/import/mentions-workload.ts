import type { TextFile } from './import-input';

/** An autoscaler's reference names a workload's kind too, but only a workload has containers. */
const CONTAINERS = /\bcontainers"?: ?[\s[]/;

/** A guess that is made before reading, since how the files are read depends on where they go. */
export const mentionsWorkload = (files: TextFile[]): boolean => files.some(({ text }) => CONTAINERS.test(text));
