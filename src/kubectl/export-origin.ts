import type { Manifest } from '../kube/kinds';
import { isWorkload, keyOfManifest } from '../kube/manifests';
import { isSame } from '../kube/schema/plain-data';
import { isLibraryId } from '../library/ids';
import type { Action } from '../scenario/actions';
import { EMPTY_SCENARIO, type Scenario } from '../scenario/scenario';

// The origin is the assumed state of the real cluster, which an export is diffed against.

interface Versions {
  scenario: Scenario;
  /** Earlier versions, the oldest first. */
  past: { scenario: Scenario }[];
  /** Set once the scenario's initial state differs from the origin. */
  origin: Scenario | null;
}

const appliedIn = (timeline: Action[]): Manifest[] =>
  timeline.flatMap((action) => ('apply' in action ? action.apply : []));

export const importsOf = (timeline: Action[]): Manifest[] => appliedIn(timeline.filter(({ imported }) => imported));

/** An autoscaler written in the page does not exist in the real cluster. A workload is assumed to come from it. */
const isFromRealCluster = (added: Manifest): boolean => isWorkload(added) || added.kind === 'ScaledObject';

function firstOfEach(manifests: Manifest[]): Manifest[] {
  const first = new Map<string, Manifest>();
  for (const manifest of manifests) {
    if (!first.has(keyOfManifest(manifest))) first.set(keyOfManifest(manifest), manifest);
  }
  return [...first.values()];
}

/** The origin, with the workloads that an edit of the scenario's text has brought in. */
export const withEdit = (origin: Scenario, edited: Scenario): Scenario => ({
  ...origin,
  manifests: firstOfEach([...origin.manifests, ...edited.manifests.filter(isFromRealCluster)]),
});

/** The pools at the start, and each object as it was imported. `present` is what the run has at `time`. */
export function originOf({ scenario, past, origin }: Versions, present: Manifest[], time = Infinity): Scenario {
  const imports = importsOf(scenario.timeline);
  const start = origin ? [] : scenario.manifests;
  const earlier = origin ? [] : past.map((version) => version.scenario);
  const written = [...earlier, scenario].flatMap(({ timeline }) => appliedIn(timeline));
  const known = firstOfEach([
    ...(origin?.manifests ?? []),
    // An example's object is in no real cluster, so an import of the same name replaces it.
    ...(isLibraryId(scenario.name) ? [...imports, ...start] : [...start, ...imports]),
    ...written.filter(isFromRealCluster),
  ]);
  const importedSoFar = importsOf(scenario.timeline.filter(({ at }) => at <= time));
  const arrived = new Set([...scenario.manifests, ...importedSoFar, ...present].map(keyOfManifest));
  const toCome = new Set(appliedIn(scenario.timeline.filter(({ at }) => at > time)).map(keyOfManifest));
  // Objects that the run has not applied yet do not count as removed.
  const dropped = new Set((origin?.manifests ?? []).map(keyOfManifest).filter((key) => !toCome.has(key)));
  // Before its import, the run has another object of that name, which must not be written over the real one.
  const importedLater = importsOf(scenario.timeline.filter(({ at }) => at > time));
  const asAtTime = (manifest: Manifest): Manifest => {
    if (!importedLater.some((other) => isSame(other, manifest))) return manifest;
    const key = keyOfManifest(manifest);
    const hasKey = (other: Manifest): boolean => keyOfManifest(other) === key;
    return importedSoFar.some(hasKey) ? manifest : (present.find(hasKey) ?? manifest);
  };
  return {
    ...EMPTY_SCENARIO,
    cluster: (origin ?? scenario).cluster,
    manifests: known
      .filter((manifest) => arrived.has(keyOfManifest(manifest)) || dropped.has(keyOfManifest(manifest)))
      .map(asAtTime),
  };
}

/** The origin after an import: its pools are the real ones, and its objects take the place of an example's. */
export function withImport(origin: Scenario, running: Scenario, imported: Scenario): Scenario {
  const real = new Set(importsOf(running.timeline).map(keyOfManifest));
  const firstSeen = isLibraryId(running.name)
    ? imported.manifests.filter((each) => !real.has(keyOfManifest(each)))
    : [];
  const byKey = new Map(firstSeen.map((manifest) => [keyOfManifest(manifest), manifest]));
  return {
    ...origin,
    cluster: imported.cluster.nodePools ? imported.cluster : origin.cluster,
    manifests: origin.manifests.map((manifest) => byKey.get(keyOfManifest(manifest)) ?? manifest),
  };
}

const workloadsOf = ({ manifests, timeline }: Scenario): Set<string> =>
  new Set([...manifests, ...appliedIn(timeline)].filter(isWorkload).map(keyOfManifest));

/** Whether two scenarios are versions of one cluster: of one name with a workload in common, or with the same apps. */
export function areRelated(first: Scenario, second: Scenario): boolean {
  const [own, other] = [workloadsOf(first), workloadsOf(second)];
  const shared = [...own].filter((key) => other.has(key)).length;
  if (first.name === second.name) return shared > 0 || own.size === 0 || other.size === 0;
  return shared === own.size && shared === other.size && isSame(first.apps, second.apps);
}
