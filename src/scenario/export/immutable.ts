import type { Manifest } from '../../kube/manifests';
import { fieldsAt, isSame } from '../plain-data';

/** The simulated fields that the API server refuses to change, by their dotted path. */
const IMMUTABLE_FIELDS: Partial<Record<Manifest['kind'], string[]>> = {
  Deployment: ['spec.selector'],
  DaemonSet: ['spec.selector'],
  StatefulSet: ['spec.selector', 'spec.podManagementPolicy'],
  Job: ['spec.template', 'spec.completions'],
  Pod: ['spec'],
  PriorityClass: ['value', 'preemptionPolicy'],
};

const valueAt = (manifest: Manifest, path: string): unknown =>
  path.split('.').reduce<unknown>((inner, key) => fieldsAt(inner)[key], manifest);

/** Whether a real cluster can get from one to the other only by deleting the object and creating it again. */
export function needsRecreating(before: Manifest, after: Manifest): boolean {
  return (IMMUTABLE_FIELDS[after.kind] ?? []).some((path) => !isSame(valueAt(before, path), valueAt(after, path)));
}
