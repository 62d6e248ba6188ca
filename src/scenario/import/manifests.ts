import { metricsOf, replicasOf } from '../../kube/defaults';
import { isWorkload, podTemplateOf, qualifiedName, targetAppOf, type Manifest } from '../../kube/manifests';
import { podRequests } from '../../kube/requests';
import { admit } from '../manifest/admit';
import { hasOutdatedTarget, isRetired, upgrade } from '../manifest/upgrade';
import { fieldsAt } from '../plain-data';
import type { Path, Problem } from '../problem';
import { noteAt, noteOn, type ImportNote, type Origin, type Remark } from './notes';
import { keyOf, type SourceObject } from './objects';
import { reasonToLeaveOut } from './triage';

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

function importOne(source: SourceObject): { manifest: Manifest | null; notes: ImportNote[] } {
  const named: Path[] = [];
  const upgraded = upgrade(source.raw);
  const admitted = upgraded.ok ? admit(upgraded.value, named) : upgraded;
  if (!admitted.ok) return { manifest: null, notes: refusalsOf(source, admitted.problems) };
  const manifest = admitted.value;
  const notes = [...leniencyNotes(source, manifest), ...unsimulatedNotes(source, named)];
  // An exported pod names a node of the cluster that it came from.
  if (manifest.kind === 'Pod' && manifest.spec.nodeName && fieldsAt(source.raw, 'status').phase) {
    delete manifest.spec.nodeName;
    notes.push(noteOn(source, { code: 'node-name-dropped', values: {} }, ['spec', 'nodeName']));
  }
  return { manifest, notes };
}

/** Accounts for every object. As with `kubectl apply`, the later of two with one name wins. */
export function importManifests(sources: SourceObject[]): { imported: Imported[]; notes: ImportNote[] } {
  const index = new Map(sources.map((source) => [keyOf(source.object), source]));
  const accepted = new Map<string, Imported & { notes: ImportNote[] }>();
  const others: ImportNote[][] = [];
  for (const source of sources) {
    const reason = reasonToLeaveOut(source, index);
    const { manifest, notes } = reason ? { manifest: null, notes: [noteOn(source, reason)] } : importOne(source);
    if (!manifest) {
      others.push(notes);
      continue;
    }
    const key = `${isWorkload(manifest) ? 'workload' : manifest.kind} ${qualifiedName(manifest.metadata)}`;
    const earlier = accepted.get(key);
    if (earlier && earlier.manifest.kind !== manifest.kind) {
      others.push([noteOn(source, { code: 'name-taken', values: { kind: earlier.manifest.kind } })]);
      continue;
    }
    if (earlier)
      others.push([
        noteOn(earlier.origin, { code: 'replaced', values: { file: source.file, line: source.lineOf([]) } }),
      ]);
    accepted.set(key, { manifest, origin: source, notes: [noteOn(source, summaryOf(manifest)), ...notes] });
  }
  const imported = [...accepted.values()];
  return { imported, notes: [...imported.flatMap(({ notes }) => notes), ...others.flat()] };
}
