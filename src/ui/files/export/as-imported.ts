import { isWorkload, keyOfManifest, type Manifest } from '../../../kube/manifests';
import type { Configuration } from '../../../kubectl/export';
import { DEFAULT_CLUSTER, DEFAULT_MACHINE_TYPE, DEFAULT_POOL } from '../../../scenario/cluster-spec';
import { isSame } from '../../../scenario/plain-data';
import { EMPTY_SCENARIO, type Scenario } from '../../../scenario/scenario';
import { usePlayground, type PlaygroundState } from '../../state/store';

/** An autoscaler that was added later is news to the real cluster. A workload can only have come from it. */
const isFromRealCluster = (added: Manifest): boolean => isWorkload(added) || added.kind === 'ScaledObject';

/** Each object as it first came into these versions of a scenario. */
function firstVersions(versions: Pick<Scenario, 'manifests' | 'timeline'>[]): Manifest[] {
  const first = new Map<string, Manifest>();
  for (const { manifests, timeline } of versions) {
    const applied = timeline.flatMap((action) => ('apply' in action ? action.apply : []));
    for (const manifest of [...manifests, ...applied.filter(isFromRealCluster)]) {
      if (!first.has(keyOfManifest(manifest))) first.set(keyOfManifest(manifest), manifest);
    }
  }
  return [...first.values()];
}

/** What the real cluster is taken to have: the pools at the start, and each object as it first came into the page. */
export function originOf(
  { scenario, past, origin }: Pick<PlaygroundState, 'scenario' | 'past' | 'origin'>,
  present: Manifest[],
): Scenario {
  const { cluster, manifests } = origin ?? scenario;
  const versions = origin ? [{ manifests, timeline: scenario.timeline }] : [...past, scenario];
  const wanted = new Set([...manifests, ...present].map(keyOfManifest));
  return {
    ...EMPTY_SCENARIO,
    cluster,
    manifests: firstVersions(versions).filter((manifest) => wanted.has(keyOfManifest(manifest))),
  };
}

export function configurationOf({ cluster, manifests }: Scenario): Configuration {
  const { nodePools = [DEFAULT_POOL], ...written } = cluster;
  const settings = { ...DEFAULT_CLUSTER, ...written };
  const pools = nodePools.map((pool) => ({ machineType: DEFAULT_MACHINE_TYPE, zones: settings.zones, ...pool }));
  return { settings, pools, manifests };
}

/** An edit of the scenario's own start overwrites what was imported, so that is kept, unless another cluster replaces it. */
export function keepOriginBefore(edited: Scenario): void {
  const state = usePlayground.getState();
  const { cluster, manifests } = state.scenario;
  if (isSame([cluster, manifests], [edited.cluster, edited.manifests])) return;
  const kept = new Set(edited.manifests.filter(isWorkload).map(keyOfManifest));
  const isReplaced = manifests.some(isWorkload) && !manifests.some((manifest) => kept.has(keyOfManifest(manifest)));
  usePlayground.setState({ origin: isReplaced ? null : (state.origin ?? originOf(state, edited.manifests)) });
  addToOrigin({ ...EMPTY_SCENARIO, manifests: edited.manifests.filter(isFromRealCluster) });
}

/** What is imported into a run that has an origin is in the real cluster too. */
export function addToOrigin(imported: Scenario): void {
  const { origin } = usePlayground.getState();
  if (!origin) return;
  const cluster = { ...origin.cluster, ...imported.cluster };
  usePlayground.setState({ origin: { ...origin, cluster, manifests: firstVersions([origin, imported]) } });
}
