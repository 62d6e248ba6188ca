import { isWorkload, keyOfManifest, type Manifest } from '../../kube/manifests';
import type { Configuration } from '../../kubectl/export';
import { DEFAULT_CLUSTER, DEFAULT_MACHINE_TYPE, DEFAULT_POOL } from '../../scenario/cluster-spec';
import type { Scenario } from '../../scenario/scenario';

/** What the real cluster is taken to have: the pools at the start, and each object as it first came into the page. */
export function asImported(scenario: Scenario, earlier: Scenario[], present: Manifest[]): Configuration {
  const first = new Map<string, Manifest>();
  for (const { manifests, timeline } of [...earlier, scenario]) {
    // An autoscaler that was added during the run is news to the real cluster. A workload can only have come from it.
    const applied = timeline.flatMap((action) => ('apply' in action ? action.apply : []));
    for (const manifest of [
      ...manifests,
      ...applied.filter((each) => isWorkload(each) || each.kind === 'ScaledObject'),
    ]) {
      if (!first.has(keyOfManifest(manifest))) first.set(keyOfManifest(manifest), manifest);
    }
  }
  const wanted = new Set([...scenario.manifests, ...present].map(keyOfManifest));
  const { nodePools = [DEFAULT_POOL], ...written } = scenario.cluster;
  const settings = { ...DEFAULT_CLUSTER, ...written };
  return {
    settings,
    pools: nodePools.map((pool) => ({ machineType: DEFAULT_MACHINE_TYPE, zones: settings.zones, ...pool })),
    manifests: [...first].filter(([key]) => wanted.has(key)).map(([, manifest]) => manifest),
  };
}
