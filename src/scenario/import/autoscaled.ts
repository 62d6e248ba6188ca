import type { Manifest } from '../../kube/kinds';
import { replicaRanges } from '../../kube/live-replicas';
import { isScalable, isWorkload, qualifiedName, targetAppOf, type WorkloadManifest } from '../../kube/manifests';
import type { Autoscaled } from './at-rest';
import { metricsByApp } from './scaler-metrics';
import { selectedApps } from './selected-apps';

/** Gives what an autoscaler expects of a workload: its own, or one whose target's selector also matches its pods. */
export function autoscaling(manifests: Manifest[]): (workload: WorkloadManifest) => Autoscaled | null {
  const [ranges, metricsOf] = [replicaRanges(manifests), metricsByApp(manifests)];
  const workloads = new Map(manifests.filter(isWorkload).map((each) => [qualifiedName(each.metadata), each]));
  const select = selectedApps(workloads.values());
  const ofKeda = new Map(
    manifests.flatMap((each) => (each.kind === 'ScaledObject' ? [[targetAppOf(each), each]] : [])),
  );
  const byApp = new Map<string, Autoscaled>();
  const seen = new Set<readonly string[]>();
  for (const [app, workload] of workloads) {
    const minReplicas = ranges.get(app)?.min;
    if (!isScalable(workload) || minReplicas === undefined) continue;
    const { replicas = minReplicas } = workload.spec;
    const metrics = metricsOf.get(app) ?? [];
    const selected = select(workload);
    // HPAs that share a selector do not scale, whatever their metrics.
    const others = (seen.has(selected) ? [] : selected).flatMap((name) => {
      const other = workloads.get(name);
      return other && isScalable(other) && !ranges.has(name) ? [{ name, other, pods: other.spec.replicas ?? 1 }] : [];
    });
    seen.add(selected);
    const ownShare = replicas / others.reduce((sum, { pods }) => sum + pods, replicas) || 1;
    byApp.set(app, { workload, metrics, replicas, minReplicas, ownShare, keda: ofKeda.get(app) });
    const ofPods = metrics.filter(({ type }) => type !== 'Object' && type !== 'External');
    const holdsCount = replicas > minReplicas && ofPods.length === metrics.length;
    for (const { name, other, pods } of others) {
      const counts = { replicas: pods, minReplicas: holdsCount ? 0 : pods, ownShare };
      byApp.set(name, { workload: other, metrics: ofPods, ...counts });
    }
  }
  return (workload) => byApp.get(qualifiedName(workload.metadata)) ?? null;
}
