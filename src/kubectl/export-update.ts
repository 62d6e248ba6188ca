import type { Kind, Manifest } from '../kube/kinds';
import { keyOfManifest, type Rollout } from '../kube/manifests';
import type { Metadata } from '../kube/objects/metadata';
import type { ScaledObjectTrigger } from '../kube/objects/scaled-object';
import { applyMergePatch } from '../kube/schema/merge-patch';
import { fieldsAt, fieldsListed, isSame, type Fields } from '../kube/schema/plain-data';
import { DEFAULT_NAMESPACE } from '../kube/well-known';
import { applicable } from '../scenario/export/applicable';
import { immutableChanges, withoutImmutableChanges } from '../scenario/export/immutable';
import { listOperations, type Operation } from '../scenario/export/json-patch';
import { withSameProbes } from '../scenario/export/probes';
import { needsUnimportedFields, rolloutPatches } from '../scenario/export/rollout-patch';
import { strategicPatch } from '../scenario/export/strategic-patch';
import type { Omission } from './export';
import { quote } from './quote';

/** Custom resources have no strategic merge, and one would replace a budget's selector instead of merging into it. */
const MERGED_KINDS = new Set<string>([
  'VerticalPodAutoscaler',
  'MultidimPodAutoscaler',
  'ScaledObject',
  'ComputeClass',
  'CapacityBuffer',
  'Rollout',
  'PodDisruptionBudget',
]);

/** Lists whose items are only partly imported, and which a merge patch would replace. `key` identifies the items. */
const ITEMIZED_LISTS: Partial<Record<Kind, { parents: string[]; name: string; key: string }>> = {
  VerticalPodAutoscaler: { parents: ['spec', 'resourcePolicy'], name: 'containerPolicies', key: 'containerName' },
  MultidimPodAutoscaler: { parents: ['spec', 'constraints'], name: 'container', key: 'name' },
  ScaledObject: { parents: ['spec'], name: 'triggers', key: 'type' },
  LimitRange: { parents: ['spec'], name: 'limits', key: 'type' },
};

function patchCommand(
  { kind, metadata: { name, namespace } }: { kind: string; metadata: Metadata },
  patch: Fields | Operation[],
): string {
  const place = namespace && namespace !== DEFAULT_NAMESPACE ? ['-n', namespace] : [];
  const type = Array.isArray(patch) ? ['--type=json'] : MERGED_KINDS.has(kind) ? ['--type=merge'] : [];
  const words = ['kubectl', 'patch', kind.toLowerCase(), name, ...place, ...type, '-p', JSON.stringify(patch)];
  return words.map(quote).join(' ');
}

/** KEDA takes only strings in a trigger's metadata. `query` holds no real query, and must not replace one. */
const withQuotedMetadata = ({ metadata = {}, ...trigger }: ScaledObjectTrigger): ScaledObjectTrigger => ({
  ...trigger,
  metadata: Object.fromEntries(
    Object.entries(metadata).flatMap(([key, value]) =>
      value === undefined || key === 'query' ? [] : [[key, String(value)]],
    ),
  ),
});

function patchable(manifest: Manifest): Fields {
  const { apiVersion: _apiVersion, metadata, ...rest } = applicable(manifest);
  const fields = { ...rest, metadata: { labels: metadata.labels, annotations: metadata.annotations } };
  if (manifest.kind !== 'ScaledObject') return fields;
  const { triggers, advanced } = manifest.spec;
  const modifiers = Object.entries(advanced?.scalingModifiers ?? {}).filter(([, value]) => value !== undefined);
  const scalingModifiers = Object.fromEntries(modifiers.map(([key, value]) => [key, String(value)]));
  const quoted = modifiers.length > 0 && { advanced: { ...advanced, scalingModifiers } };
  return { ...fields, spec: { ...manifest.spec, ...quoted, triggers: triggers.map(withQuotedMetadata) } };
}

/** A trigger's address and query were not imported, so only its type and name say which real one it is. */
const triggersOf = (manifest: Manifest): unknown =>
  manifest.kind === 'ScaledObject' && manifest.spec.triggers.map(({ type, name }) => [type, name]);

function updateRollout(before: Rollout, after: Rollout): { commands: string[]; omissions: Omission[] } {
  const { workloadRef, template, strategy } = before.spec;
  const keepsStrategy = needsUnimportedFields(before.spec, after.spec);
  const spec = { ...after.spec, ...(workloadRef && { template }), ...(keepsStrategy && { strategy }) };
  const { operations, patch } = rolloutPatches(patchable(before), patchable({ ...after, spec }));
  const commands = [operations.length > 0 && operations, patch].flatMap((each) =>
    each ? patchCommand(after, each) : [],
  );
  const templatePatch = workloadRef && strategicPatch(template, after.spec.template);
  if (workloadRef && templatePatch) {
    const { kind, name } = workloadRef;
    const fields = kind === 'PodTemplate' ? { template: templatePatch } : { spec: { template: templatePatch } };
    commands.push(patchCommand({ kind, metadata: { ...after.metadata, name } }, fields));
  }
  return { commands, omissions: keepsStrategy ? [{ reason: 'strategy', name: keyOfManifest(after) }] : [] };
}

/** The commands that change a real object as `before` was changed into `after`, and leave all else in it alone. */
export function updateCommands(before: Manifest, after: Manifest): { commands: string[]; omissions: Omission[] } {
  const name = keyOfManifest(after);
  const fields = immutableChanges(before, after);
  const omissions: Omission[] = fields.length > 0 ? [{ reason: 'immutable', name, fields }] : [];
  const { manifest: allowed, probes } = withSameProbes(before, withoutImmutableChanges(before, after));
  if (probes.length > 0) omissions.push({ reason: 'probes', name, fields: probes });
  if (before.kind === 'Rollout' && allowed.kind === 'Rollout') {
    const update = updateRollout(before, allowed);
    return { commands: update.commands, omissions: [...omissions, ...update.omissions] };
  }
  const from = patchable(before);
  let to = patchable(allowed);
  let operations: Operation[] = [];
  const list = ITEMIZED_LISTS[after.kind];
  const [old, wanted] = [from, to].map((side) => list && fieldsAt(side, ...list.parents)[list.name]);
  if (list && old && wanted) {
    const path = [...list.parents, list.name];
    if (!isSame(triggersOf(before), triggersOf(after))) omissions.push({ reason: 'triggers', name });
    else operations = listOperations(`/${path.join('/')}`, list.key, fieldsListed(old), fieldsListed(wanted));
    const oldList = path.reduceRight<unknown>((inner, key) => ({ [key]: inner }), old);
    to = fieldsAt(applyMergePatch(to, oldList));
  }
  const patch = strategicPatch(from, to);
  const patches = [...(operations.length > 0 ? [operations] : []), ...(patch ? [patch] : [])];
  return { commands: patches.map((each) => patchCommand(after, each)), omissions };
}
