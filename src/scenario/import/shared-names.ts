import type { Manifest } from '../../kube/kinds';
import {
  isScaler,
  isWorkload,
  qualifiedName,
  targetAppOf,
  templateSourceOf,
  WORKLOAD_KINDS,
  type Scaler,
  type WorkloadManifest,
} from '../../kube/manifests';
import { nameInCluster, targetRefOf } from '../../kube/name-in-cluster';
import { ANNOTATION } from '../../kube/well-known';
import type { Imported } from './manifests';
import { noteOn, type ImportNote } from './notes';

const LONGEST_NAME = 52;

const realKey = (workload: WorkloadManifest): string =>
  `${workload.kind} ${qualifiedName({ ...workload.metadata, name: nameInCluster(workload) })}`;

function freeName({ kind, metadata }: WorkloadManifest, holders: ReadonlyMap<string, string>): string {
  for (let number = 1; ; number++) {
    const suffix = `-${kind.toLowerCase()}${number > 1 ? number : ''}`;
    const name = metadata.name.slice(0, LONGEST_NAME - suffix.length).replace(/[.-]+$/, '') + suffix;
    if (!holders.has(qualifiedName({ ...metadata, name }))) return name;
  }
}

/** A Rollout has taken over from the Deployment that it refers to, so it keeps the name. */
const rankOf = (workload: WorkloadManifest): number =>
  templateSourceOf(workload) ? -1 : WORKLOAD_KINDS.indexOf(workload.kind);

function retarget(scaler: Scaler, renamed: ReadonlyMap<string, string>): void {
  const reference = targetRefOf(scaler);
  reference.name = renamed.get(`${reference.kind ?? 'Deployment'} ${targetAppOf(scaler)}`) ?? reference.name;
}

/**
 * A run identifies workloads by name, but a cluster by name and kind. Of workloads that share a name, the `running` one
 * keeps it, or else the first by rank. The others are renamed in place, with their autoscalers' targets.
 */
export function separateSharedNames(imported: Imported[], running: Manifest[]): ImportNote[] {
  const [holders, renamed] = [new Map<string, string>(), new Map<string, string>()];
  const workloads = imported
    .flatMap(({ manifest, origin }) => (isWorkload(manifest) ? [{ manifest, origin }] : []))
    .toSorted((a, b) => rankOf(a.manifest) - rankOf(b.manifest));
  for (const workload of [...running.filter(isWorkload), ...workloads.map(({ manifest }) => manifest)]) {
    const app = qualifiedName(workload.metadata);
    if (!holders.has(app)) holders.set(app, workload.kind);
    if (nameInCluster(workload) !== workload.metadata.name) renamed.set(realKey(workload), workload.metadata.name);
  }
  const notes: ImportNote[] = [];
  for (const { manifest, origin } of workloads) {
    const { kind, metadata } = manifest;
    const [key, holder = kind] = [`${kind} ${qualifiedName(metadata)}`, holders.get(qualifiedName(metadata))];
    if (holder === kind) continue;
    const name = renamed.get(key) ?? freeName(manifest, holders);
    const annotations = { ...metadata.annotations, [ANNOTATION.nameInCluster]: metadata.name };
    manifest.metadata = { ...metadata, name, annotations };
    renamed.set(key, name);
    holders.set(qualifiedName(manifest.metadata), kind);
    notes.push(noteOn(origin, { code: 'renamed', values: { kind: holder, app: qualifiedName(manifest.metadata) } }));
  }
  for (const { manifest } of imported) if (isScaler(manifest)) retarget(manifest, renamed);
  return notes;
}
