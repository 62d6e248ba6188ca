import { isScalable, isWorkload, qualifiedName, type Manifest, type WorkloadManifest } from '../../kube/manifests';
import type { AppSpec } from '../app-spec';
import { groupByOwner } from '../cluster-import/pod-owners';
import type { UsageRow } from '../cluster-import/top-table';
import { measureApp } from '../cluster-import/usage';
import { defaultAppSpec } from '../default-app';
import type { Scenario } from '../scenario';
import { scheduleZonesOf, setClock } from '../traffic-csv/align';
import type { TrafficChoices } from '../traffic-csv/choices';
import { readTraffic, type TrafficReading } from '../traffic-csv/read-traffic';
import { checkAppSpec } from '../validate';
import type { InputFile } from './documents';
import { noteAt, NOWHERE, type ImportNote, type Remark } from './notes';

// Adds what was measured on a real cluster, recorded traffic and `kubectl top`, to the apps of a scenario.

export interface Measurements {
  trafficFiles: InputFile[];
  choicesFor: (file: string) => TrafficChoices;
  usage: UsageRow[];
}

export interface Target {
  scenario: Scenario;
  /** The scenario that it is about to join, whose workloads may be measured too. */
  joined: Scenario | undefined;
  /** The apps whose load somebody has set, as against assumed. */
  described: ReadonlySet<string>;
  hasDuration: boolean;
}

interface Draft extends Target {
  workloads: Map<string, WorkloadManifest>;
  apps: Map<string, AppSpec>;
  replayed: Map<string, string>;
  measured: Set<string>;
  replicas: Map<string, number>;
  notes: ImportNote[];
}

const MOST_PODS_SHOWN = 5;

function specOf(app: string, { apps, joined, workloads }: Draft): AppSpec {
  const workload = workloads.get(app);
  const running = joined && Object.hasOwn(joined.apps, app) ? joined.apps[app] : undefined;
  return apps.get(app) ?? running ?? (workload ? defaultAppSpec(workload) : {});
}

const note = (draft: Draft, file: string, line: number | null, remark: Remark): void =>
  void draft.notes.push(noteAt({ file, line, object: null }, remark));

function addTraffic({ file, replays, notes }: TrafficReading, draft: Draft): void {
  if (notes.some(({ severity }) => severity === 'refused')) return;
  for (const { app, points } of replays) {
    if (!app || !points) continue;
    if (draft.replayed.has(app)) notes.push(noteAt({ ...NOWHERE, file }, { code: 'traffic-twice', values: { app } }));
    const spec = specOf(app, draft);
    // A recording has its own noise. That of a running app was meant for the load that it replaces.
    draft.apps.set(app, { ...spec, load: { points }, ...(draft.joined && spec.noise ? { noise: 0 } : {}) });
    draft.replayed.set(app, file);
  }
}

function addUsage(rows: UsageRow[], draft: Draft): void {
  const groups = groupByOwner(rows, [...draft.workloads.values()]);
  for (const [workload, owned] of groups) {
    const app = qualifiedName(workload.metadata);
    const { file = '', line = null } = owned[0] ?? {};
    const { spec, replicas, remarks } = measureApp(
      workload,
      owned,
      specOf(app, draft),
      draft.described.has(app) || draft.replayed.has(app),
    );
    const checked = checkAppSpec(spec);
    const said = checked.ok
      ? remarks
      : checked.problems.map((problem): Remark => ({ code: 'invalid', values: { problem } }));
    for (const remark of said) note(draft, file, line, remark);
    if (!checked.ok) continue;
    draft.apps.set(app, checked.value);
    draft.measured.add(app);
    if (replicas !== undefined) draft.replicas.set(app, replicas);
  }
  const matched = new Set([...groups.values()].flat());
  const strays = rows.filter((row) => !matched.has(row));
  const pods = [...new Set(strays.map(({ pod }) => pod))];
  const values = { pods: pods.slice(0, MOST_PODS_SHOWN), count: pods.length };
  if (strays[0]) note(draft, strays[0].file, strays[0].line, { code: 'usage-unmatched', values });
}

function durationFor(traffic: TrafficReading[], draft: Draft): number {
  const { duration, timeline, expect } = draft.scenario;
  const ends = traffic.flatMap(({ replays }) => replays.map(({ points }) => points?.at(-1)?.[0] ?? 0));
  const seconds = ends.reduce((a, b) => Math.max(a, b), 0);
  if (seconds === 0) return duration;
  if (!draft.hasDuration) return [...timeline, ...expect].reduce((last, { at }) => Math.max(last, at), seconds);
  if (seconds > duration)
    note(draft, traffic[0]?.file ?? '', null, { code: 'traffic-cut-short', values: { duration, seconds } });
  return duration;
}

/** A workload of the input starts with the measured count. One that is already running is scaled to it. */
function withReplicas({ scenario, replicas }: Draft): Pick<Scenario, 'manifests' | 'timeline'> {
  const running = new Map(replicas);
  const manifests = scenario.manifests.map((manifest): Manifest => {
    const app = qualifiedName(manifest.metadata);
    if (!isScalable(manifest) || !running.delete(app)) return manifest;
    const { replicas: _asked, ...spec } = manifest.spec;
    return { ...manifest, spec: { replicas: replicas.get(app), ...spec } };
  });
  return {
    manifests,
    timeline: [
      ...[...running].map(([app, count]) => ({ at: 0, scale: { app, replicas: count } })),
      ...scenario.timeline,
    ],
  };
}

export interface MeasuredScenario {
  scenario: Scenario;
  /** The apps that no longer rest on the default load and usage. */
  apps: Set<string>;
  traffic: TrafficReading[];
  notes: ImportNote[];
}

export function addMeasurements(target: Target, { trafficFiles, choicesFor, usage }: Measurements): MeasuredScenario {
  const { scenario, joined } = target;
  const applied = scenario.timeline.flatMap((action) => ('apply' in action ? action.apply : []));
  const all = [...(joined?.manifests ?? []), ...applied, ...scenario.manifests].filter(isWorkload);
  const workloads = new Map(all.map((workload) => [qualifiedName(workload.metadata), workload]));
  const apps = new Map(Object.entries(scenario.apps));
  const draft: Draft = {
    ...target,
    workloads,
    apps,
    replayed: new Map(),
    measured: new Set(),
    replicas: new Map(),
    notes: [],
  };

  const servers = [...workloads].filter(([, workload]) => isScalable(workload)).map(([app]) => app);
  const zones = scheduleZonesOf([...(joined?.manifests ?? []), ...applied, ...scenario.manifests]);
  const traffic = trafficFiles.map((file) => readTraffic(file, servers, choicesFor(file.name), zones));
  const startTime = setClock(traffic, scenario, joined);
  if (startTime) draft.scenario = { ...scenario, startTime };
  for (const reading of traffic) addTraffic(reading, draft);
  addUsage(usage, draft);
  for (const [app, file] of draft.replayed) {
    const cpuPerRequest = String(apps.get(app)?.cpuPerRequest ?? '0ms');
    if (!draft.measured.has(app)) note(draft, file, null, { code: 'traffic-cost', values: { app, cpuPerRequest } });
  }
  const duration = durationFor(traffic, draft);
  return {
    scenario: { ...draft.scenario, ...withReplicas(draft), apps: Object.fromEntries(apps), duration },
    apps: new Set([...draft.replayed.keys(), ...draft.measured]),
    traffic,
    notes: [...traffic.flatMap(({ notes }) => notes), ...draft.notes],
  };
}
