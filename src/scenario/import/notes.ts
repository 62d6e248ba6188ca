import type { Rejection } from '../../gke/autopilot-requests';
import type { MetricSpec } from '../../kube/objects/autoscalers';
import type { LimitName } from '../../kube/schema/limits';
import type { Path, Problem } from '../../kube/schema/problem';
import type { AppSpec } from '../app-spec';
import { CLUSTER_SEVERITIES, type ClusterNoteValues } from '../cluster-import/notes';
import type { PoolSpec } from '../cluster-spec';
import { TRAFFIC_SEVERITIES, type TrafficNoteValues } from '../traffic-csv/notes';
import { FILE_SEVERITIES, type FileNoteValues } from './file-notes';

export type Severity = 'imported' | 'folded' | 'skipped' | 'assumed' | 'warning' | 'refused';

export type NamedThing = 'app' | 'pool' | 'node' | 'zone' | 'container' | 'object' | 'series' | 'figure';

export interface NoteValues extends FileNoteValues, ClusterNoteValues, TrafficNoteValues {
  imported: object;
  /** `replicas` is null where the kind has no such count. */
  'imported-workload': { replicas: number | null; cpuMilli: number; memoryBytes: number };
  'imported-hpa': { target: string; min: number; max: number | null; metrics: MetricSpec[] };
  folded: { owner: string };
  'template-holder': { rollout: string };
  'irrelevant-kind': object;
  'helm-hook': { hook: string };
  finished: object;
  'assumed-app': { app: string; spec: AppSpec };
  'assumed-runtime': { app: string; runtime: string };
  'assumed-claim': { claim: string; isShared: boolean };
  /** `className` is null for the default class. */
  'assumed-class': { claim: string; className: string | null; isShared: boolean };
  'assumed-claim-field': { path: Path; value: string };
  'assumed-volume': { claim: string; isShared: boolean };
  'assumed-cluster': { pool: PoolSpec; zones: string[] };
  'assumed-metric': { app: string; metric: string; isQueue: boolean; perRps?: number };
  upgraded: { from: string; to: string };
  'target-upgraded': object;
  'unsimulated-kind': object;
  'unsimulated-resource': { resource: string };
  'unsimulated-field': { path: Path };
  'owner-absent': { owner: string };
  'node-name-dropped': object;
  replaced: { file: string; line: number };
  'duplicate-key': object;
  'fractional-bytes': { found: string; suggestion: string | null };
  'bare-seconds': { found: number };
  'connections-to-app': { to: string };
  'huge-cpu': { found: string };
  'missing-target': { target: string; suggestion: string | null };
  'unscalable-target': { target: string };
  'missing-request': { app: string; container: string; resource: string };
  'unknown-resource': { resource: string };
  'several-autoscalers': { app: string; other: string };
  'tolerance-dropped': { version: string };
  'trigger-target': { name: string; type: string; key: string; isKnown: boolean };
  'unknown-formula': object;
  'assumed-partitions': { app: string };
  'selector-overlap': { app: string; selector: string; other: string; more: number };
  'contested-resource': { app: string; resource: string; hpa: string };
  'missing-priority-class': { name: string };
  'missing-compute-class': { name: string };
  'missing-buffer-source': { kind: string; name: string };
  'unknown-in-priority': { name: string };
  'no-machine-for-priority': { number: number };
  'default-class-off': object;
  'pod-family-on-standard': object;
  'buffer-billed-by-pod': object;
  'namespace-class': object;
  'class-from-namespace': { name: string };
  'request-lowered': { resource: string; request: string; limit: string };
  'no-matching-pool': object;
  'autopilot-adjusts': { cpuMilli: number; memoryBytes: number };
  'autopilot-rejects': Rejection;
  'no-machine-fits': { cpuMilli: number; memoryBytes: number };
  'unknown-name': { path: Path; thing: NamedThing; name: string; suggestion: string | null };
  'after-the-end': { path: Path; at: number; duration: number };
  invalid: { problem: Problem };
  renamed: { kind: string; app: string };
  'max-lowered': { found: number; limit: number };
  syntax: { reason: string };
  'helm-template': object;
  'not-an-object': object;
  'over-limit': { limit: LimitName };
  'second-scenario': object;
  'newer-scenario': { apiVersion: string };
  'no-objects': object;
}

export type NoteCode = keyof NoteValues;

const SEVERITIES: Record<NoteCode, Severity> = {
  ...FILE_SEVERITIES,
  ...CLUSTER_SEVERITIES,
  ...TRAFFIC_SEVERITIES,
  imported: 'imported',
  'imported-workload': 'imported',
  'imported-hpa': 'imported',
  folded: 'folded',
  'template-holder': 'folded',
  'irrelevant-kind': 'skipped',
  'helm-hook': 'skipped',
  finished: 'skipped',
  'assumed-app': 'assumed',
  'assumed-runtime': 'assumed',
  'assumed-claim': 'assumed',
  'assumed-class': 'assumed',
  'assumed-claim-field': 'assumed',
  'assumed-volume': 'assumed',
  'assumed-cluster': 'assumed',
  'assumed-metric': 'assumed',
  upgraded: 'warning',
  'target-upgraded': 'warning',
  'unsimulated-kind': 'warning',
  'unsimulated-resource': 'warning',
  'unsimulated-field': 'warning',
  'owner-absent': 'warning',
  'node-name-dropped': 'warning',
  replaced: 'warning',
  'duplicate-key': 'warning',
  'fractional-bytes': 'warning',
  'bare-seconds': 'warning',
  'connections-to-app': 'warning',
  'huge-cpu': 'warning',
  'missing-target': 'warning',
  'unscalable-target': 'warning',
  'missing-request': 'warning',
  'unknown-resource': 'warning',
  'several-autoscalers': 'warning',
  'tolerance-dropped': 'warning',
  'trigger-target': 'warning',
  'unknown-formula': 'warning',
  'assumed-partitions': 'assumed',
  'selector-overlap': 'warning',
  'contested-resource': 'warning',
  'missing-priority-class': 'warning',
  'missing-compute-class': 'warning',
  'missing-buffer-source': 'warning',
  'unknown-in-priority': 'warning',
  'no-machine-for-priority': 'warning',
  'default-class-off': 'warning',
  'pod-family-on-standard': 'warning',
  'buffer-billed-by-pod': 'warning',
  'namespace-class': 'folded',
  'class-from-namespace': 'assumed',
  'request-lowered': 'warning',
  'no-matching-pool': 'warning',
  'autopilot-adjusts': 'assumed',
  'autopilot-rejects': 'warning',
  'no-machine-fits': 'warning',
  'unknown-name': 'warning',
  'after-the-end': 'warning',
  invalid: 'refused',
  renamed: 'warning',
  'max-lowered': 'warning',
  syntax: 'refused',
  'helm-template': 'refused',
  'not-an-object': 'refused',
  'over-limit': 'refused',
  'second-scenario': 'refused',
  'newer-scenario': 'refused',
  'no-objects': 'refused',
};

export type Remark<Code extends NoteCode = NoteCode> = { [C in Code]: { code: C; values: NoteValues[C] } }[Code];

/** With the field that it is about, if it is not about the whole object. */
export type PlacedRemark = Remark & { at?: Path };

export interface ObjectName {
  kind: string;
  /** Qualified outside the default namespace. */
  name: string;
}

export interface NotePlace {
  /** Null for a note about the input as a whole. */
  file: string | null;
  /** From 1. */
  line: number | null;
  object: ObjectName | null;
}

/** One line of the import report. It is JSON data. */
export type ImportNote = Remark & NotePlace & { severity: Severity };

export const NOWHERE: NotePlace = { file: null, line: null, object: null };

export function noteAt({ file, line, object }: NotePlace, { code, values }: Remark): ImportNote {
  return { code, values, severity: SEVERITIES[code], file, line, object } as ImportNote;
}

/** Where an object was read. */
export interface Origin {
  file: string;
  object: ObjectName;
  /** The line of a field, or of the nearest thing around it that was written. */
  lineOf(path: Path): number;
}

export function noteOn(origin: Origin, remark: Remark, path: Path = []): ImportNote {
  return noteAt({ file: origin.file, line: origin.lineOf(path), object: origin.object }, remark);
}
