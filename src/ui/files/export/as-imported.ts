import type { Manifest } from '../../../kube/kinds';
import { isWorkload, keyOfManifest } from '../../../kube/manifests';
import { isSame } from '../../../kube/schema/plain-data';
import type { Configuration } from '../../../kubectl/export';
import { importsOf, originOf, withEdit, withImport } from '../../../kubectl/export-origin';
import { DEFAULT_CLUSTER, DEFAULT_MACHINE_TYPE, DEFAULT_POOL } from '../../../scenario/cluster-spec';
import type { Scenario } from '../../../scenario/scenario';
import { usePlayground } from '../../state/store';

export function configurationOf({ cluster, manifests }: Scenario): Configuration {
  const { nodePools = [DEFAULT_POOL], ...written } = cluster;
  const settings = { ...DEFAULT_CLUSTER, ...written };
  const pools = nodePools.map((pool) => ({ machineType: DEFAULT_MACHINE_TYPE, zones: settings.zones, ...pool }));
  return { settings, pools, manifests };
}

/** Each version's origin. Were an import undone and left in the origin, an export would delete what it had brought. */
const origins = new WeakMap<Scenario, Scenario | null>();

usePlayground.subscribe(({ scenario, origin, opened }, before) => {
  if (scenario === before.scenario) return;
  const known = opened === before.opened ? origins.get(scenario) : undefined;
  if (known === undefined) origins.set(scenario, origin);
  else if (known !== origin) usePlayground.setState({ origin: known });
});

function setOrigin(next: Scenario | null): void {
  const { scenario, origin } = usePlayground.getState();
  if (!origins.has(scenario)) origins.set(scenario, origin);
  usePlayground.setState({ origin: next });
}

const broughtIn = ({ manifests, timeline }: Scenario): Manifest[] => [...manifests, ...importsOf(timeline)];

/** An edit of the scenario's text overwrites what was imported, so that is kept, unless another cluster replaces it. */
export function keepOriginBefore(edited: Scenario): void {
  const state = usePlayground.getState();
  const [old, next] = [broughtIn(state.scenario), broughtIn(edited)];
  if (isSame([state.scenario.cluster, old], [edited.cluster, next])) return;
  const kept = new Set(next.filter(isWorkload).map(keyOfManifest));
  const isReplaced = old.some(isWorkload) && !old.some((manifest) => kept.has(keyOfManifest(manifest)));
  setOrigin(isReplaced ? null : withEdit(originOf(state, next), edited));
}

/** Without an origin, the import's own actions say all that is needed. */
export function addToOrigin(imported: Scenario): void {
  const { origin, scenario } = usePlayground.getState();
  if (origin) setOrigin(withImport(origin, scenario, imported));
}
