import { Cache } from '../base/caching';
import { Snapshot } from '../scheduler/snapshot';
import { Deadlines } from './deadlines';
import type { CaHost, CaNode, NodeGroup, Template } from './host';
import type { CaMemory } from './memory';
import type { CaOptions } from './options';

/** What the steps of one scan share. */
export interface Scan {
  readonly host: CaHost;
  readonly options: CaOptions;
  readonly memory: CaMemory;
  readonly clock: Deadlines;
  readonly nodes: readonly CaNode[];
  groups: readonly NodeGroup[];
  readonly snapshot: Snapshot<CaNode>;
  /** By group, built on first use. */
  readonly templates: Map<string, Template>;
  /** Set by any step that acts or changes the state for the next scan. */
  changed: boolean;
}

// Resetting a snapshot costs only what has changed, so each autoscaler keeps one.
const snapshots = new Cache<CaMemory, Snapshot<CaNode>>();

export function beginScan(host: CaHost, memory: CaMemory): Scan {
  const snapshot = snapshots.get(memory) ?? new Snapshot<CaNode>();
  snapshots.set(memory, snapshot);
  return {
    host,
    options: host.options,
    memory,
    clock: new Deadlines(host.time),
    nodes: host.nodes(),
    groups: host.groups(),
    snapshot,
    templates: new Map(),
    changed: false,
  };
}
