import type { Manifest } from '../../kube/manifests';
import { fieldsAt, isSame, keysOfEither, type Fields } from '../plain-data';

/** The simulated fields that the API server refuses to change. A bare pod's are all of them. */
const IMMUTABLE_FIELDS: Partial<Record<Manifest['kind'], string[]>> = {
  Deployment: ['selector'],
  DaemonSet: ['selector'],
  StatefulSet: ['selector', 'podManagementPolicy'],
  Job: ['template', 'completions'],
  PriorityClass: ['value', 'preemptionPolicy'],
};
const DEFAULTS: Fields = { podManagementPolicy: 'OrderedReady', preemptionPolicy: 'PreemptLowerPriority' };

const specOf = (manifest: Manifest): Fields => fieldsAt('spec' in manifest ? manifest.spec : manifest);

/** The fields of the spec that a real cluster can change only by deleting the object and creating it again. */
export function immutableChanges(before: Manifest, after: Manifest): string[] {
  const [old, wanted] = [specOf(before), specOf(after)];
  const fields = after.kind === 'Pod' ? keysOfEither(old, wanted) : (IMMUTABLE_FIELDS[after.kind] ?? []);
  return fields.filter((field) => !isSame(old[field] ?? DEFAULTS[field], wanted[field] ?? DEFAULTS[field]));
}

/** `after` without those changes. A template's labels follow the selector, so it stays as it was too. */
export function withoutImmutableChanges(before: Manifest, after: Manifest): Manifest {
  const fields = immutableChanges(before, after).flatMap((field) =>
    field === 'selector' ? [field, 'template'] : field,
  );
  const kept: object = Object.fromEntries(fields.map((field) => [field, specOf(before)[field]]));
  return 'spec' in after ? ({ ...after, spec: { ...after.spec, ...kept } } as Manifest) : { ...after, ...kept };
}
