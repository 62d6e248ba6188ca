import { dump } from 'js-yaml';
import { isSpareDeployment } from '../analysis/tune/spare-pods';
import { KINDS, type Manifest } from '../kube/kinds';
import { autoscaledApps } from '../kube/live-replicas';
import { isScalable, isWorkload, keyOfManifest, qualifiedName, withReplicas } from '../kube/manifests';
import { applicable } from '../scenario/export/applicable';
import { createClusterNamer } from '../scenario/export/cluster-names';
import { equivalentCommand } from './equivalent';
import type { Omission } from './export';
import { updateCommands } from './export-update';

interface ObjectExport {
  yaml: string;
  commands: string[];
  omissions: Omission[];
}

/** Deleting it can lose data, and the scenario lacks fields that creating it needs, such as an encryption key. */
const isStorage = ({ kind }: Manifest): boolean => KINDS[kind].role === 'storage';

const toYaml = (manifest: Manifest): string =>
  dump(applicable(manifest), { lineWidth: -1, noRefs: true, skipInvalid: true });

/** Omits a replica count that an autoscaler owns. */
function withoutOwnedReplicas(manifest: Manifest, scaled: ReadonlySet<string>): Manifest {
  if (!isScalable(manifest) || !scaled.has(qualifiedName(manifest.metadata))) return manifest;
  return withReplicas(manifest, undefined);
}

/** Only a new object is written whole: of one that exists, the scenario holds just the simulated fields. */
export function exportObjects(before: Manifest[], after: Manifest[]): ObjectExport {
  const earlier = new Map(before.map((manifest) => [keyOfManifest(manifest), manifest]));
  const scaled = autoscaledApps(after);
  const inCluster = createClusterNamer([...before, ...after]);
  const added: Manifest[] = [];
  const patches: string[] = [];
  const omissions: Omission[] = [];
  for (const manifest of after) {
    const name = keyOfManifest(manifest);
    const old = earlier.get(name);
    earlier.delete(name);
    if (old) {
      const update = updateCommands(
        inCluster(withoutOwnedReplicas(old, scaled)),
        inCluster(withoutOwnedReplicas(manifest, scaled)),
      );
      patches.push(...update.commands);
      omissions.push(...update.omissions);
    } else if (isWorkload(manifest) && !isSpareDeployment(manifest)) omissions.push({ reason: 'workload', name });
    else if (isStorage(manifest)) omissions.push({ reason: 'storage', name });
    else if (manifest.kind === 'ScaledObject') omissions.push({ reason: 'triggers', name });
    else added.push(inCluster(manifest));
  }
  const deletions: string[] = [];
  for (const [name, gone] of earlier) {
    const command = equivalentCommand({ delete: { kind: gone.kind, name: qualifiedName(gone.metadata) } });
    if (isWorkload(gone) || !command) omissions.push({ reason: 'workload', name });
    else if (isStorage(gone)) omissions.push({ reason: 'storage', name });
    else deletions.push(command);
  }
  // An autoscaler is deleted first, or it would overwrite the count that replaces it.
  return { yaml: added.map(toYaml).join('---\n'), commands: [...deletions, ...patches], omissions };
}
