import { selectedValue } from '../../gke/autopilot-classes';
import type { Manifest } from '../../kube/kinds';
import { replicaRanges, type ReplicaRange } from '../../kube/live-replicas';
import {
  isScalable,
  isWorkload,
  keyOfManifest,
  namespaceOf,
  podTemplateOf,
  qualifiedName,
  withReplicas,
  type WorkloadManifest,
} from '../../kube/manifests';
import { podRequests, requestOf } from '../../kube/requests';
import { applyMergePatch } from '../../kube/schema/merge-patch';
import { fieldsAt } from '../../kube/schema/plain-data';
import { LABEL } from '../../kube/well-known';
import type { Action } from '../actions';
import { exportedPods } from '../cluster-import/exported-pods';
import { injectedSidecars, type Sidecar } from '../cluster-import/injected-sidecars';
import { groupByOwner } from '../cluster-import/pod-owners';
import type { UsageRow } from '../cluster-import/top-table';
import { podUsageOf } from '../cluster-import/usage';
import { patchPodSpec, podSpecPatch, podSpecPath } from '../pod-patch';
import type { Scenario } from '../scenario';
import { checkManifest } from '../validate';
import type { Imported } from './manifests';
import { defaultClassOf } from './namespace-class';
import { noteAt, noteOn, NOWHERE, type ImportNote, type Remark } from './notes';
import { keyOf, type SourceObject } from './objects';
import { metricsByApp, utilizationTargets } from './scaler-metrics';

// Running pods differ from their manifest: an autoscaler sets their count, and sidecars and a class are injected.

interface Input {
  imported: Imported[];
  objects: SourceObject[];
  usage: UsageRow[];
  joined: Scenario | undefined;
  /** A Scenario document may start outside an autoscaler's range on purpose. */
  hasScenarioDocument: boolean;
  /** The first measured count of each workload that is beside a fitted Scenario document, and not in its file. */
  measuredCountOf: (app: string, file: string) => number | undefined;
}

interface RunningPods {
  imported: Imported[];
  /** What the workloads of the joined scenario need in order to match. */
  actions: Action[];
  notes: ImportNote[];
}

function sidecarRemark(app: string, { container: { name, resources }, source }: Sidecar): Remark {
  const [cpuMilli, memoryBytes] = [requestOf(resources, 'cpu') ?? 0, requestOf(resources, 'memory') ?? 0];
  return { code: 'sidecar-injected', values: { app, container: name, cpuMilli, memoryBytes, source } };
}

/** Fewer pods than the autoscaler's minimum means a partial table; more than its maximum means a rollout. */
function runningCount(
  asked: number | undefined,
  measured: number | undefined,
  range: ReplicaRange | undefined,
): number | undefined {
  const count = measured ?? asked;
  return count && range ? Math.max(range.min, Math.min(range.max, count)) : count;
}

export function asRunning({
  imported,
  objects,
  usage,
  joined,
  hasScenarioDocument,
  measuredCountOf,
}: Input): RunningPods {
  const all = [...(joined?.manifests ?? []), ...imported.map(({ manifest }) => manifest)];
  const manifests = [...new Map(all.map((manifest) => [keyOfManifest(manifest), manifest])).values()];
  const workloads = manifests.filter(isWorkload);
  const [ranges, metrics] = [replicaRanges(manifests), metricsByApp(manifests)];
  const [rows, pods] = [groupByOwner(usage, workloads).groups, exportedPods(objects, workloads)];
  const sources = new Map(objects.map(({ object, raw }) => [keyOf(object), raw]));
  const origins = new Map(imported.map(({ manifest, origin }) => [manifest, origin]));
  const changed = new Map<Manifest, Manifest>();
  const [actions, notes]: [Action[], ImportNote[]] = [[], []];

  function update(workload: WorkloadManifest): void {
    const [app, origin, measured] = [qualifiedName(workload.metadata), origins.get(workload), rows.get(workload)];
    if (!origin && !measured) return;
    const { file = null, line = null } = measured?.[0] ?? {};
    const say = (remark: Remark): void =>
      void notes.push(origin ? noteOn(origin, remark) : noteAt({ ...NOWHERE, file, line }, remark));
    const used = measured && podUsageOf(measured);
    const namespace = sources.get(`Namespace/${namespaceOf(workload)}`) ?? {};
    const sidecars = injectedSidecars(workload, {
      template: fieldsAt(origin && sources.get(keyOf(origin.object)), ...podSpecPath(workload.kind).slice(0, -1)),
      namespace,
      pod: pods.get(workload)?.at(-1)?.raw,
      usage: used,
      targets: utilizationTargets(metrics.get(app)),
    });
    let running: Manifest = workload;
    if (sidecars.length > 0) {
      const fields = { initContainers: sidecars.map(({ container }) => container) };
      const checked = checkManifest(applyMergePatch(workload, podSpecPatch(workload.kind, fields)));
      if (checked.ok) {
        running = checked.value;
        for (const each of sidecars) say(sidecarRemark(app, each));
        if (!origin) actions.push({ at: 0, ...patchPodSpec({ kind: workload.kind, app }, fields) });
      } else for (const problem of checked.problems) say({ code: 'invalid', values: { problem } });
    }
    const name = origin && defaultClassOf(namespace, workload.kind === 'DaemonSet');
    if (name && selectedValue(podTemplateOf(workload).spec, LABEL.computeClass) === undefined) {
      const fields = { nodeSelector: { [LABEL.computeClass]: name } };
      const checked = checkManifest(applyMergePatch(running, podSpecPatch(workload.kind, fields)));
      if (checked.ok) {
        running = checked.value;
        say({ code: 'class-from-namespace', values: { name } });
      } else for (const problem of checked.problems) say({ code: 'invalid', values: { problem } });
    }
    if (isScalable(running) && (used || !(hasScenarioDocument || joined))) {
      const { replicas: asked, ...spec } = running.spec;
      const range = ranges.get(app);
      const replicas = runningCount(asked, used?.pods, range);
      const from = asked ?? range?.min ?? 1;
      if (replicas !== undefined && replicas !== from) {
        running = { ...running, spec: { replicas, ...spec } } as Manifest;
        say({ code: 'usage-replicas', values: { app, from, to: replicas, isMeasured: replicas === used?.pods } });
      }
      // The manifest of an autoscaled workload does not show how many it has now.
      if (!origin && replicas !== undefined && (replicas !== from || range))
        actions.push({ at: 0, scale: { app, replicas } });
    }
    // A chart does not say how many pods an autoscaler had, and another start would be another replay.
    const first = origin && !used && ranges.has(app) ? measuredCountOf(app, origin.file) : undefined;
    if (first !== undefined && isScalable(running)) running = withReplicas(running, Math.round(first));
    changed.set(workload, running);
  }

  workloads.forEach(update);
  return {
    imported: imported.map(({ manifest, origin }) => ({ manifest: changed.get(manifest) ?? manifest, origin })),
    actions,
    notes,
  };
}

/** The report's line for each workload gives the pods that it starts with. `listed` is what the lines say now. */
export function restateWorkloads(notes: ImportNote[], manifests: Manifest[], listed: Imported[]): void {
  const stated = new Set(listed.map(({ manifest }) => manifest));
  const outdated = manifests
    .filter(isWorkload)
    .filter((each) => !stated.has(each) || (isScalable(each) && each.spec.replicas === undefined));
  if (outdated.length === 0) return;
  const ranges = replicaRanges(manifests);
  const workloads = new Map(outdated.map((each) => [keyOfManifest(each), each]));
  for (const { code, values, object } of notes) {
    const workload = object && workloads.get(keyOf(object));
    if (code !== 'imported-workload' || !workload) continue;
    const { cpuMilli, memoryBytes } = podRequests(podTemplateOf(workload).spec);
    Object.assign(values, { cpuMilli, memoryBytes });
    if (isScalable(workload)) values.replicas = workload.spec.replicas ?? ranges.get(object.name)?.min ?? 1;
  }
}
