import { isSpareDeployment } from '../analysis/tune/spare-pods';
import { autoscaledApps } from '../kube/live-replicas';
import {
  isAutoscaler,
  isScalable,
  isWorkload,
  keyOfManifest,
  qualifiedName,
  type Manifest,
  type ScaledObject,
} from '../kube/manifests';
import { toApplicableYaml, withRemovals } from '../scenario/export/applicable';
import { immutableChanges, withoutImmutableChanges } from '../scenario/export/immutable';
import { strategicPatch } from '../scenario/export/strategic-patch';
import { isSame } from '../scenario/plain-data';
import { equivalentCommand } from './equivalent';
import type { Omission } from './export';
import { quote } from './quote';

interface ObjectExport {
  yaml: string;
  commands: string[];
  omissions: Omission[];
}

const targetOf = ({ kind, metadata }: Manifest): { kind: Manifest['kind']; name: string } => ({
  kind,
  name: qualifiedName(metadata),
});

/** Of a list in a custom resource, only a JSON patch can change one value and keep the rest. */
function triggerCommand(before: ScaledObject, after: ScaledObject): string | null {
  const operations = after.spec.triggers.flatMap(({ metadata = {} }, index) =>
    Object.entries(metadata)
      .filter(([key, value]) => value !== before.spec.triggers[index]?.metadata?.[key])
      .map(([key, value]) => ({ op: 'add', path: `/spec/triggers/${index}/metadata/${key}`, value: String(value) })),
  );
  if (operations.length === 0) return null;
  const { name, namespace } = after.metadata;
  const words = [
    'scaledobject',
    name,
    ...(namespace ? ['-n', namespace] : []),
    '--type=json',
    '-p',
    JSON.stringify(operations),
  ];
  return `kubectl patch ${words.map(quote).join(' ')}`;
}

const outlineOf = ({ spec }: ScaledObject): unknown =>
  spec.triggers.map(({ metadata = {}, ...trigger }) => [trigger, Object.keys(metadata).toSorted()]);

/** A count that an autoscaler owns is not the user's to set. */
function patchable(manifest: Manifest, scaled: ReadonlySet<string>): object {
  const { apiVersion: _apiVersion, metadata, ...rest } = manifest;
  const common = { ...rest, metadata: { labels: metadata.labels, annotations: metadata.annotations } };
  if (manifest.kind === 'ScaledObject') return { ...common, spec: { ...manifest.spec, triggers: undefined } };
  const isScaled = isScalable(manifest) && scaled.has(qualifiedName(metadata));
  return isScaled ? { ...common, spec: { ...manifest.spec, replicas: undefined } } : common;
}

export function exportObjects(before: Manifest[], after: Manifest[]): ObjectExport {
  const earlier = new Map(before.map((manifest) => [keyOfManifest(manifest), manifest]));
  const scaled = autoscaledApps(after);
  const whole: Manifest[] = [];
  const commands: (string | null)[] = [];
  const omissions: Omission[] = [];
  for (const manifest of after) {
    const name = keyOfManifest(manifest);
    const old = earlier.get(name);
    earlier.delete(name);
    if (isAutoscaler(manifest) || manifest.kind === 'PodDisruptionBudget') whole.push(withRemovals(old, manifest));
    else if (old) {
      const fields = immutableChanges(old, manifest);
      if (fields.length > 0) omissions.push({ reason: 'immutable', name, fields });
      const patch = strategicPatch(patchable(old, scaled), patchable(withoutImmutableChanges(old, manifest), scaled));
      if (patch) commands.push(equivalentCommand({ patch: { ...targetOf(manifest), patch } }));
      if (old.kind !== 'ScaledObject' || manifest.kind !== 'ScaledObject') continue;
      if (isSame(outlineOf(old), outlineOf(manifest))) commands.push(triggerCommand(old, manifest));
      else omissions.push({ reason: 'triggers', name });
    } else if (isWorkload(manifest) && !isSpareDeployment(manifest)) omissions.push({ reason: 'workload', name });
    else if (manifest.kind === 'ScaledObject') omissions.push({ reason: 'triggers', name });
    else whole.push(manifest);
  }
  for (const [name, gone] of earlier) {
    if (isWorkload(gone)) omissions.push({ reason: 'workload', name });
    else commands.push(equivalentCommand({ delete: targetOf(gone) }));
  }
  return { yaml: toApplicableYaml(whole), commands: commands.filter((command) => command !== null), omissions };
}
