import { isWorkload, qualifiedName, type Manifest, type WorkloadManifest } from '../../kube/manifests';
import { tagChange, type TaggedChange } from '../actions';
import { DEFAULT_CLUSTER, DEFAULT_POOL, type PoolSpec } from '../cluster-spec';
import { nearestName } from '../nearest';
import type { Settings } from '../scenario-document';

/** Everything that exists at some time in a run, for checking what refers to it. */
export interface Setting {
  settings: Settings;
  changes: TaggedChange[];
  /** At the start. */
  initialManifests: Manifest[];
  /** At the start or by an action. */
  manifests: Manifest[];
  workloads: ReadonlyMap<string, WorkloadManifest>;
  initialPools: PoolSpec[];
  mayAutoProvision: boolean;
  zones: string[];
  suggest(typed: string, names: Iterable<string>): string | null;
}

/** Comparing every unknown name with every known one would take quadratic time. */
const MOST_SUGGESTIONS = 50;

export function createSetting(settings: Settings, initialManifests: Manifest[]): Setting {
  const changes = settings.timeline.map(tagChange);
  const manifests = [...initialManifests, ...changes.flatMap(({ kind, body }) => (kind === 'apply' ? [body] : []))];
  const workloads = manifests.filter(isWorkload).toReversed();
  let suggestions = 0;
  return {
    settings,
    changes,
    initialManifests,
    manifests,
    workloads: new Map(workloads.map((workload) => [qualifiedName(workload.metadata), workload])),
    initialPools: settings.cluster.nodePools ?? [DEFAULT_POOL],
    mayAutoProvision:
      settings.cluster.autoProvisioning === true ||
      changes.some(({ kind, body }) => kind === 'cluster' && body.autoProvisioning === true),
    zones: settings.cluster.zones ?? DEFAULT_CLUSTER.zones,
    suggest: (typed, names) => (suggestions++ < MOST_SUGGESTIONS ? nearestName(typed, names) : null),
  };
}
