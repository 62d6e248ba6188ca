/** In the order they are offered, simplest first. */
export const EXAMPLE_IDS = [
  'one-app',
  'flash-sale',
  'dedicated-pool',
  'right-sizing',
  'auto-provisioning',
  'compute-class',
  'queue-on-spot',
  'zone-outage',
  'node-upgrade',
  'autopilot',
  'memory-leak',
  'shop-of-ten',
  'retry-storm',
  'db-connections',
  'sticky-grpc',
  'llm-on-gpus',
  'a-week',
  'full-scale',
] as const;

export const CASE_IDS = [
  'f01',
  'f02',
  'f03',
  'f04',
  'f05',
  'f06',
  'f07',
  'f08',
  'f09',
  'f10',
  'f11',
  'f12',
  'f13',
  'f14',
] as const;

export type ExampleId = (typeof EXAMPLE_IDS)[number] | (typeof CASE_IDS)[number];

export const isLibraryId = (name: string): boolean => [...EXAMPLE_IDS, ...CASE_IDS].some((id) => id === name);
