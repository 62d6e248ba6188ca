import { KINDS, type Manifest } from '../../kube/kinds';
import { fieldsAt, isSame, keysOfEither, type Fields } from '../../kube/schema/plain-data';

const DEFAULTS: Fields = { podManagementPolicy: 'OrderedReady', preemptionPolicy: 'PreemptLowerPriority' };

const specOf = (manifest: Manifest): Fields => fieldsAt('spec' in manifest ? manifest.spec : manifest);

/** The fields of the spec that a real cluster can change only by deleting the object and creating it again. */
export function immutableChanges(before: Manifest, after: Manifest): string[] {
  const [old, wanted] = [specOf(before), specOf(after)];
  const fields = after.kind === 'Pod' ? keysOfEither(old, wanted) : (KINDS[after.kind].immutable ?? []);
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
