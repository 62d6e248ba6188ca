import type { ConfigView } from '../../../../engine/views/views';
import { KINDS } from '../../../../kube/kinds';
import { isWorkload, qualifiedName, type WorkloadManifest } from '../../../../kube/manifests';
import { fieldsAt } from '../../../../kube/schema/plain-data';
import type { AppSpec } from '../../../../scenario/app-spec';
import { defaultAppSpec } from '../../../../scenario/default-app';
import { podSpecPath } from '../../../../scenario/pod-patch';
import type { Catalog } from '../../../../text/catalog';
import { diffFields, isEmpty } from '../../../kit/form/diff';
import { textOf, valueAt, withValue } from '../../../kit/form/draft';
import { combined, refusedAt, type SubmitResult } from '../../../kit/form/submit-result';
import { select } from '../../../state/commands';
import { usePlayground } from '../../../state/store';
import { findWorkload } from '../lookups';
import { buildManifest, newManifest } from '../manifest-changes';
import { freeName } from '../vocabulary';
import { buildApp } from './app-draft';

// A workload's draft is `{ manifest, app }`: the Kubernetes object, and how the program in it behaves.

type WorkloadKind = WorkloadManifest['kind'];

const SERVER: AppSpec = { load: 25, cpuPerRequest: '10ms', memory: '128Mi', startup: '10s' };
const BACKGROUND: AppSpec = { idleCpu: '100m', memory: '128Mi' };

/** Where a workload's draft holds its pod template. A bare pod is its own template. */
export const templatePath = (kind: WorkloadKind): string => ['manifest', ...podSpecPath(kind).slice(0, -1)].join('.');

export function newWorkloadDraft(kind: WorkloadKind, config: ConfigView): object {
  const spec = { containers: [{ name: 'app', resources: { requests: { cpu: '250m', memory: '256Mi' } } }] };
  const job = { template: { spec: { ...spec, restartPolicy: 'Never' } } };
  const server = { name: 'app', spec: { replicas: 2, template: { spec } }, app: SERVER };
  const starts: Partial<Record<WorkloadKind, { name: string; spec: object; app: AppSpec }>> = {
    StatefulSet: { ...server, name: 'store' },
    DaemonSet: { name: 'agent', spec: { template: { spec } }, app: BACKGROUND },
    Job: { name: 'job', spec: job, app: BACKGROUND },
    CronJob: { name: 'report', spec: { schedule: '*/15 * * * *', jobTemplate: { spec: job } }, app: BACKGROUND },
    Pod: { name: 'pod', spec, app: BACKGROUND },
  };
  const start = starts[kind] ?? server;
  const name = freeName(start.name, Object.keys(config.apps));
  return { manifest: newManifest(config, kind, { name }, { spec: start.spec }), app: start.app };
}

/** Gives a new workload the `app` label and the selector that its name implies. */
function labelled(draft: unknown, kind: WorkloadKind): unknown {
  const path = [...templatePath(kind).split('.'), 'metadata', 'labels', 'app'];
  const app = valueAt(draft, path) ?? (textOf(valueAt(draft, 'manifest.metadata.name')) || kind);
  const withLabel = withValue(draft, path, app);
  if (!KINDS[kind].immutable?.includes('selector')) return withLabel;
  return withValue(withLabel, ['manifest', 'spec', 'selector'], { matchLabels: { app } });
}

function buildBehaviour(draft: unknown, name: string, patchOf: (app: AppSpec) => object, t: Catalog): SubmitResult {
  function changesFor(app: AppSpec): SubmitResult {
    const patch = patchOf(app);
    // The action replaces a metric whole, so a part of its shape would not do.
    const changed = Object.keys(fieldsAt(patch, 'metrics')).map((metric) => [metric, app.metrics?.[metric] ?? null]);
    const metrics = changed.length > 0 && { metrics: Object.fromEntries(changed) as AppSpec['metrics'] };
    return { ok: true, changes: isEmpty(patch) ? [] : [{ app: { name, ...patch, ...metrics } }] };
  }
  return buildApp(fieldsAt(draft, 'app'), changesFor, t);
}

function buildNew(draft: unknown, kind: WorkloadKind, config: ConfigView, t: Catalog): SubmitResult {
  const editing = { config, existing: undefined, at: ['manifest'] };
  const manifest = buildManifest(valueAt(labelled(draft, kind), 'manifest'), editing, t);
  const change = manifest.ok ? manifest.changes[0] : undefined;
  const added = change && 'apply' in change && isWorkload(change.apply) ? change.apply : null;
  const name = added ? qualifiedName(added.metadata) : '';
  if (findWorkload(config, name)) return refusedAt(['manifest', 'metadata', 'name'], t.controls.form.nameTaken(name));
  // A new workload inherits default behaviour, or the scenario's for its name. All of that must be overwritten.
  const assumed = { ...(added && defaultAppSpec(added)), ...usePlayground.getState().scenario.apps[name] };
  const patchOf = (app: AppSpec): object => ({ ...diffFields(assumed, app), ...app });
  return combined([manifest, buildBehaviour(draft, name, patchOf, t)], () => select({ kind: 'workload', name }));
}

interface WorkloadEditing {
  kind: WorkloadKind;
  workload: WorkloadManifest | undefined;
  config: ConfigView;
  /** The current replica count. */
  replicas?: number;
}

export function buildWorkload(
  draft: unknown,
  { kind, workload, config, replicas }: WorkloadEditing,
  t: Catalog,
): SubmitResult {
  if (!workload) return buildNew(draft, kind, config, t);
  const name = qualifiedName(workload.metadata);
  const manifest = buildManifest(valueAt(draft, 'manifest'), { config, existing: workload, at: ['manifest'] }, t);
  // Applying a whole manifest also sets its replica count, so use the current count to keep later scaling.
  const declared = valueAt(workload, 'spec.replicas');
  const appliesWhole = manifest.ok && manifest.changes.some((change) => 'apply' in change);
  const resets = appliesWhole && declared !== undefined && declared === valueAt(draft, 'manifest.spec.replicas');
  return combined([
    manifest,
    {
      ok: true,
      changes: resets && replicas !== undefined && replicas !== declared ? [{ scale: { app: name, replicas } }] : [],
    },
    buildBehaviour(draft, name, (app) => diffFields(config.apps[name], app), t),
  ]);
}
