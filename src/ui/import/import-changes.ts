import { isWorkload, type Manifest } from '../../kube/manifests';
import type { Change } from '../../scenario/actions';
import type { Scenario } from '../../scenario/scenario';

const ADMISSION_KINDS = new Set(['PriorityClass', 'LimitRange', 'ResourceQuota']);

/** What new pods are admitted by comes first, and what refers to a workload last. */
const rank = (manifest: Manifest): number => (ADMISSION_KINDS.has(manifest.kind) ? 0 : isWorkload(manifest) ? 1 : 2);

/** The changes that add imported manifests to a running cluster. */
export function importChanges({ manifests, apps }: Scenario): Change[] {
  return [
    ...manifests.toSorted((first, second) => rank(first) - rank(second)).map((apply) => ({ apply })),
    ...Object.entries(apps).map(([name, app]) => ({ app: { name, ...app } })),
  ];
}
