import { indexByLabel } from '../../kube/label-index';
import { isScalable, namespaceOf, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../kube/manifests';
import { formatSelector } from '../../kube/selectors';

/** Gives the apps whose pods a workload's selector matches, its own included. An HPA on it reads them all. */
export function selectedApps(workloads: Iterable<WorkloadManifest>): (workload: WorkloadManifest) => readonly string[] {
  const select = indexByLabel(
    [...workloads].map((workload) => ({
      app: qualifiedName(workload.metadata),
      namespace: namespaceOf(workload),
      labels: podTemplateOf(workload).metadata?.labels ?? {},
    })),
  );
  const known = new Map<string, string[]>();
  return (workload) => {
    if (!isScalable(workload)) return [];
    const [namespace, { selector }] = [namespaceOf(workload), workload.spec];
    const key = `${namespace} ${formatSelector(selector)}`;
    const apps = known.get(key) ?? select(namespace, selector).map(({ app }) => app);
    known.set(key, apps);
    return apps;
  };
}
