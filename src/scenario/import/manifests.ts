import { metricsOf, replicasOf } from '../../kube/defaults';
import type { Manifest } from '../../kube/kinds';
import { isWorkload, keyOfManifest, podTemplateOf, targetAppOf } from '../../kube/manifests';
import { podRequests } from '../../kube/requests';
import { LIMITS } from '../../kube/schema/limits';
import { fieldsAt, fieldsListed } from '../../kube/schema/plain-data';
import { broken, type Path, type Problem } from '../../kube/schema/problem';
import { ANNOTATION } from '../../kube/well-known';
import { admit } from '../manifest/admit';
import { withClaimDefaults } from '../manifest/claim-defaults';
import { hasOutdatedTarget, isRetired, upgrade } from '../manifest/upgrade';
import { noteAt, noteOn, type ImportNote, type Origin, type Remark } from './notes';
import { keyOf, type SourceObject } from './objects';
import { separateSharedNames } from './shared-names';
import { reasonToLeaveOut, type ObjectIndex } from './triage';
import { findTemplateHolders, withReferencedTemplate } from './workload-ref';

export interface Imported {
  manifest: Manifest;
  origin: Origin;
}

function summaryOf(manifest: Manifest): Remark {
  if (isWorkload(manifest)) {
    const { cpuMilli, memoryBytes } = podRequests(podTemplateOf(manifest).spec);
    return { code: 'imported-workload', values: { replicas: replicasOf(manifest), cpuMilli, memoryBytes } };
  }
  if (manifest.kind === 'HorizontalPodAutoscaler') {
    const { minReplicas: min = 1, maxReplicas: max } = manifest.spec;
    return {
      code: 'imported-hpa',
      values: { target: targetAppOf(manifest), min, max, metrics: metricsOf(manifest.spec) },
    };
  }
  if (manifest.kind !== 'MultidimPodAutoscaler') return { code: 'imported', values: {} };
  const { minReplicas: min = 1, maxReplicas: max = null } = manifest.spec.constraints?.global ?? {};
  return {
    code: 'imported-hpa',
    values: { target: targetAppOf(manifest), min, max, metrics: manifest.spec.goals.metrics },
  };
}

export function refusalsOf(source: SourceObject, problems: Problem[]): ImportNote[] {
  const isTemplated = problems.some(({ values }) => 'found' in values && String(values.found).includes('{{'));
  const line = isTemplated ? source.templateLine() : null;
  if (line !== null) return [noteAt({ file: source.file, line, object: null }, { code: 'helm-template', values: {} })];
  return problems.map((problem) => noteOn(source, { code: 'invalid', values: { problem } }, problem.path));
}

export function unsimulatedNotes(origin: Origin, named: Path[]): ImportNote[] {
  return named.map((path) => noteOn(origin, { code: 'unsimulated-field', values: { path } }, path));
}

function leniencyNotes(source: SourceObject, manifest: Manifest): ImportNote[] {
  const notes: ImportNote[] = [];
  if (isRetired(source.raw)) {
    const values = { from: String(source.raw.apiVersion), to: manifest.apiVersion };
    notes.push(noteOn(source, { code: 'upgraded', values }, ['apiVersion']));
  }
  if (hasOutdatedTarget(source.raw)) {
    notes.push(noteOn(source, { code: 'target-upgraded', values: {} }, ['spec', 'scaleTargetRef']));
  }
  return notes;
}

const MAXIMUM_PATHS = [
  ['spec', 'maxReplicas'],
  ['spec', 'maxReplicaCount'],
  ['spec', 'constraints', 'global', 'maxReplicas'],
];
const LARGEST_INT32 = 2 ** 31 - 1;

/** A huge maximum usually means "no limit". It is lowered in place, since refusing it would drop the autoscaler. */
function lowerMaximum(source: SourceObject): ImportNote[] {
  return MAXIMUM_PATHS.flatMap((path) => {
    const [parent, field = ''] = [fieldsAt(source.raw, ...path.slice(0, -1)), path.at(-1)];
    const found = parent[field];
    if (typeof found !== 'number' || found <= LIMITS.replicas || found > LARGEST_INT32) return [];
    parent[field] = LIMITS.replicas;
    return [noteOn(source, { code: 'max-lowered', values: { found, limit: LIMITS.replicas } }, path)];
  });
}

function importOne(
  source: SourceObject,
  index: ObjectIndex,
  running: Manifest[],
): { manifest: Manifest | null; notes: ImportNote[] } {
  const named: Path[] = [];
  const lowered = lowerMaximum(source);
  const raw = withReferencedTemplate(source, index, running);
  if (!raw) {
    const problem = { ...broken('workloadRefAbsent'), path: ['spec', 'workloadRef', 'name'] };
    return { manifest: null, notes: refusalsOf(source, [problem]) };
  }
  const { object, assumed } = withClaimDefaults(raw);
  const upgraded = upgrade(object);
  const admitted = upgraded.ok ? admit(upgraded.value, named) : upgraded;
  if (!admitted.ok) return { manifest: null, notes: refusalsOf(source, admitted.problems) };
  const manifest = admitted.value;
  const notes = [...lowered, ...leniencyNotes(source, manifest), ...unsimulatedNotes(source, named)];
  notes.push(...assumed.map((values) => noteOn(source, { code: 'assumed-claim-field', values }, values.path)));
  // An exported pod names a node of the cluster that it came from.
  if (manifest.kind === 'Pod' && manifest.spec.nodeName && fieldsAt(source.raw, 'status').phase) {
    delete manifest.spec.nodeName;
    notes.push(noteOn(source, { code: 'node-name-dropped', values: {} }, ['spec', 'nodeName']));
  }
  const conditions = fieldsListed(fieldsAt(source.raw, 'status').conditions);
  if (conditions.some(({ type, status }) => type === 'ScaledToZero' && status === 'True'))
    manifest.metadata.annotations = { ...manifest.metadata.annotations, [ANNOTATION.scaledToZero]: 'true' };
  return { manifest, notes };
}

/** Accounts for every object. As with `kubectl apply`, the later of two with one name wins. */
export function importManifests(
  sources: SourceObject[],
  running: Manifest[],
): { imported: Imported[]; notes: ImportNote[] } {
  const index = new Map(sources.map((source) => [keyOf(source.object), source]));
  const templateHolders = findTemplateHolders(index);
  const accepted = new Map<string, Imported & { notes: ImportNote[] }>();
  const others: ImportNote[][] = [];
  for (const source of sources) {
    const user = templateHolders.get(keyOf(source.object));
    const reason: Remark | null = user
      ? { code: 'template-holder', values: { rollout: user.name } }
      : reasonToLeaveOut(source, index);
    const { manifest, notes } = reason
      ? { manifest: null, notes: [noteOn(source, reason)] }
      : importOne(source, index, running);
    if (!manifest) {
      others.push(notes);
      continue;
    }
    const key = keyOfManifest(manifest);
    const earlier = accepted.get(key);
    if (earlier)
      others.push([
        noteOn(earlier.origin, { code: 'replaced', values: { file: source.file, line: source.lineOf([]) } }),
      ]);
    accepted.set(key, { manifest, origin: source, notes });
  }
  const imported = [...accepted.values()];
  const renamings = separateSharedNames(imported, running);
  const reports = imported.flatMap(({ manifest, origin, notes }) => [noteOn(origin, summaryOf(manifest)), ...notes]);
  return { imported, notes: [...reports, ...renamings, ...others.flat()] };
}
