import type { Manifest } from '../../kube/kinds';
import { isWorkload, podTemplateOf, templateSourceOf } from '../../kube/manifests';
import { fieldsAt, type Fields } from '../../kube/schema/plain-data';
import { keyOfInCluster } from '../../kube/name-in-cluster';
import type { ObjectName } from './notes';
import { keyOf, nameBeside, type SourceObject } from './objects';
import type { ObjectIndex } from './triage';

// An Argo Rollout may take its pod template from another object, which then usually runs no pods itself.

function workloadRefOf({ raw }: SourceObject): ObjectName | null {
  const { kind, name } = fieldsAt(raw, 'spec', 'workloadRef');
  return raw.kind === 'Rollout' && kind && name ? nameBeside(raw, kind, name) : null;
}

function referencedSpec(key: string, index: ObjectIndex, running: Manifest[]): Fields | null {
  const raw = index.get(key)?.raw;
  if (raw) return raw.kind === 'PodTemplate' ? raw : fieldsAt(raw, 'spec');
  const holder = running
    .filter(isWorkload)
    .find((each) => keyOfInCluster(each) === key || templateSourceOf(each) === key);
  return holder ? { ...holder.spec, template: podTemplateOf(holder) } : null;
}

/** The object with the template that it refers to. Null if that is nowhere to be found. */
export function withReferencedTemplate(source: SourceObject, index: ObjectIndex, running: Manifest[]): Fields | null {
  const { raw } = source;
  const reference = workloadRefOf(source);
  // A scenario's own file has the template already. A cluster's export has an empty one.
  if (!reference || fieldsAt(raw, 'spec', 'template', 'spec').containers) return raw;
  const found = referencedSpec(keyOf(reference), index, running);
  const spec = fieldsAt(raw, 'spec');
  return found && { ...raw, spec: { ...spec, selector: spec.selector ?? found.selector, template: found.template } };
}

/** By key, the objects that only hold a template, each with the Rollout that uses it. */
export function findTemplateHolders(index: ObjectIndex): Map<string, ObjectName> {
  const holders = new Map<string, ObjectName>();
  for (const source of index.values()) {
    const reference = workloadRefOf(source);
    const raw = reference && index.get(keyOf(reference))?.raw;
    if (!reference || !raw) continue;
    const { scaleDown = 'never' } = fieldsAt(source.raw, 'spec', 'workloadRef');
    const runsPods = raw.kind === 'Deployment' && fieldsAt(raw, 'spec').replicas !== 0 && scaleDown === 'never';
    if (!runsPods) holders.set(keyOf(reference), source.object);
  }
  return holders;
}
