import type { Backoff } from './backoff';
import type { Suspension } from './class-backoff';
import type { Deletion } from './deletion';
import { createHints, type Hints } from './hints';
import type { CaNode, Template } from './host';
import type { ScanReport } from './loop';
import type { Migration } from './migration';
import type { Shortage } from './shortages';
import type { Obstacle, Unneeded } from './unneeded';

/** The times of the latest events that delay scale-down. */
export type Activity = Partial<Record<'add' | 'delete', number>>;

/** What the autoscaler carries from one scan to the next. Groups are named by their id. */
export interface CaMemory {
  cursor: number;
  readonly pendingHints: Hints;
  readonly drainHints: Hints;
  readonly templates: Map<string, { version: string; template: Template }>;
  /** Scale-ups that have not completed. */
  readonly requests: Map<string, { increase: number; latestAt: number }>;
  readonly backoffs: Map<string, Backoff>;
  shortages: readonly Shortage[];
  /** By ComputeClass. */
  readonly suspensions: Map<string, Suspension>;
  readonly migrations: Map<CaNode, Migration>;
  unregisteredSince: Map<CaNode, number>;
  readonly activity: Activity;
  readonly groupActivity: Map<string, Activity>;
  unneeded: Map<CaNode, Unneeded>;
  /** Nodes whose simulated removal failed. They are not rechecked for a while. */
  readonly paused: Map<CaNode, { obstacle: Obstacle; until: number }>;
  readonly deletions: Map<CaNode, Deletion>;
  /** Set after a scan that changed nothing: until then, a scan of the same cluster gives the same report. */
  settled: { revision: number; until: number; report: ScanReport } | null;
}

export const createMemory = (): CaMemory => ({
  cursor: 0,
  pendingHints: createHints(),
  drainHints: createHints(),
  templates: new Map(),
  requests: new Map(),
  backoffs: new Map(),
  shortages: [],
  suspensions: new Map(),
  migrations: new Map(),
  unregisteredSince: new Map(),
  activity: {},
  groupActivity: new Map(),
  unneeded: new Map(),
  paused: new Map(),
  deletions: new Map(),
  settled: null,
});

export function noteActivity(memory: CaMemory, groupId: string, kind: keyof Activity, time: number): void {
  memory.activity[kind] = time;
  memory.groupActivity.set(groupId, { ...memory.groupActivity.get(groupId), [kind]: time });
}
