import { once } from 'es-toolkit';
import { indexByLabel } from '../../kube/label-index';
import { isScalable, namespaceOf, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../kube/manifests';
import { formatSelector } from '../../kube/selectors';

/** Gives the apps whose pods a workload's selector matches, its own included. An HPA on it reads them all. */
export function selectedApps(workloads: Iterable<WorkloadManifest>): (workload: WorkloadManifest) => readonly string[] {
  const apps = [...workloads].map((workload) => ({
    app: qualifiedName(workload.metadata),
    namespace: namespaceOf(workload),
    labels: podTemplateOf(workload).metadata?.labels ?? {},
  }));
  const uses = new Map<string, number>();
  for (const { labels } of apps) for (const value of Object.values(labels)) uses.set(value, (uses.get(value) ?? 0) + 1);
  const index = once(() => indexByLabel(apps));
  const known = new Map<string, string[]>();
  return (workload) => {
    if (!isScalable(workload)) return [];
    const [namespace, { selector }] = [namespaceOf(workload), workload.spec];
    // Most selectors have a value that only the workload's own pods have.
    if (Object.values(selector.matchLabels ?? {}).some((value) => uses.get(value) === 1))
      return [qualifiedName(workload.metadata)];
    const key = `${namespace} ${formatSelector(selector)}`;
    const selected = known.get(key) ?? index()(namespace, selector).map(({ app }) => app);
    known.set(key, selected);
    return selected;
  };
}
