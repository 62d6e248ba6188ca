import type { Manifest } from '../../kube/kinds';
import { isWorkload, manifestKey, qualifiedName } from '../../kube/manifests';
import { applyMergePatch } from '../../kube/schema/merge-patch';
import { fieldsAt, isSame, type Fields } from '../../kube/schema/plain-data';
import type { Change } from '../../scenario/actions';
import { canonicalJson } from '../../scenario/canonical-json';
import { immutableChanges } from '../../scenario/export/immutable';
import { checkChange, checkManifest, type Problem } from '../../scenario/validate';
import { describeProblem } from '../../text/explain/input';
import { fail } from '../error';
import { referenceTo, type Item } from '../resources/resource';
import { storedTemplate } from '../resources/stored';
import type { Call, Reply, Subject } from './command';

// Helpers shared by the commands that make changes.

function refuse({ t }: Call, problems: readonly Problem[]): never {
  return fail(problems.map((problem) => `error: ${describeProblem(problem, t)}`).join('\n'));
}

function checked(call: Call, change: Change): Change {
  const result = checkChange(change);
  if (result.ok) return result.value;
  // A path begins with the kind of action, which the user never typed.
  const problems = result.problems.map((problem) => ({ ...problem, path: problem.path.slice(1) }));
  return refuse(call, problems);
}

/** `deployment.apps/web scaled`, with the changes checked as those of a scenario file are. */
export function report(
  call: Call,
  { resource, name, namespace }: Subject,
  outcome: string,
  ...changes: Change[]
): Reply {
  return {
    text: `${referenceTo(resource, name)} ${outcome}`,
    subject: { resource, name, namespace },
    changes: changes.map((change) => checked(call, change)),
  };
}

/** The manifest that the object was made from. System pods and what other objects generate have none. */
export function manifestOf({ world, t }: Call, item: Item): Manifest {
  if (item.resource.kind === 'Namespace') fail(t.kubectl.errors.namespaces);
  const manifest = world.manifests.get(manifestKey(item.resource.kind, item));
  return manifest ?? fail(t.kubectl.errors.managed(referenceTo(item.resource, item.name)));
}

/** Normalises a pod template, so that two spellings compare equal. */
function stored(manifest: Manifest): Manifest {
  if (!isWorkload(manifest) || !('template' in manifest.spec)) return manifest;
  return { ...manifest, spec: { ...manifest.spec, template: storedTemplate(manifest.spec.template) } } as Manifest;
}

const STATEFUL_SET_REFUSAL =
  "spec: Forbidden: updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden";

function immutableRefusal(manifest: Manifest, field: string): string {
  if (manifest.kind === 'StatefulSet') return STATEFUL_SET_REFUSAL;
  if (!('spec' in manifest)) return `${field}: Forbidden: may not be changed in an update.`;
  const value = JSON.parse(canonicalJson(fieldsAt(manifest, 'spec')[field] ?? null)) as unknown;
  const { matchLabels, matchExpressions } = fieldsAt(value);
  const found = JSON.stringify(field === 'selector' ? { matchLabels, matchExpressions } : value);
  return `spec.${field}: Invalid value: ${found}: field is immutable`;
}

/** Applying a bare pod again is treated as deleting and recreating it, so it is allowed. */
export function checkImmutable(before: Manifest | undefined, after: Manifest): void {
  const [field] = before && after.kind !== 'Pod' ? immutableChanges(stored(before), stored(after)) : [];
  if (field) fail(`The ${after.kind} "${after.metadata.name}" is invalid: ${immutableRefusal(after, field)}`);
}

/** Nothing if the patch leaves the object as it is. Refuses one whose result a cluster would refuse. */
export function patchChanges(call: Call, item: Item, patch: Fields): Change[] {
  const manifest = manifestOf(call, item);
  const patched = checkManifest(applyMergePatch(manifest, patch));
  if (!patched.ok) refuse(call, patched.problems);
  checkImmutable(manifest, patched.value);
  const name = qualifiedName(item);
  // The live count may have moved away from the manifest's.
  const { replicas } = fieldsAt(patch, 'spec');
  const scales = replicas !== undefined && replicas !== call.world.workloads.get(name)?.replicas;
  return !scales && isSame(stored(manifest), stored(patched.value))
    ? []
    : [{ patch: { kind: manifest.kind, name, patch } }];
}
