import type { ChangeKind } from '../analysis/tune-all/edits';
import { answerOf, encodeToday, type Answer, type Review } from '../analysis/tune-all/review';
import { isScalable, keyOfManifest, qualifiedName, withReplicas } from '../kube/manifests';
import type { Scenario } from '../scenario/scenario';
import { configurationOf, exportConfiguration } from './export';

/** What is needed to report and export a tuning of the whole cluster. */
export interface Shipment {
  review: Review;
  /** The fragment of a link to today's scenario. */
  today: string;
  /** What the export starts from. */
  origin: Scenario;
}

/** A replay starts at the first measured count, which is no change to make to the cluster. */
function withMeasuredCounts(origin: Scenario, { manifests, measured = {} }: Scenario): Scenario {
  const counts = new Map(
    manifests
      .filter(isScalable)
      .filter(({ metadata }) => Object.hasOwn(measured, `replicas/${qualifiedName(metadata)}`))
      .map((workload) => [keyOfManifest(workload), workload.spec.replicas]),
  );
  return {
    ...origin,
    manifests: origin.manifests.map((manifest) => {
      const count = counts.get(keyOfManifest(manifest));
      return count !== undefined && isScalable(manifest) ? withReplicas(manifest, count) : manifest;
    }),
  };
}

/** The export starts from the import, so that the cluster ends as it was tested. */
export function shipmentOf(today: Scenario, imported: Scenario, skipped: ChangeKind[], tuning: Answer): Shipment {
  const [origin, config] = [withMeasuredCounts(imported, today), configurationOf(today)];
  const pools =
    config.settings.mode === 'autopilot' ? [] : config.pools.map(({ name, machineType }) => ({ name, machineType }));
  const { patches, manifests, gcloud, replacements } = exportConfiguration(configurationOf(origin), config);
  const hasOwnChanges = Boolean(patches || manifests || gcloud || replacements.length);
  return {
    review: { name: today.name, seconds: today.duration, pools, skipped, hasOwnChanges, answer: answerOf(tuning) },
    today: encodeToday(today, hasOwnChanges ? origin : null),
    origin,
  };
}
