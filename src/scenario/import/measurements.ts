import { isScalable, isWorkload, qualifiedName, type WorkloadManifest } from '../../kube/manifests';
import { ownField } from '../../kube/schema/plain-data';
import type { AppSpec } from '../app-spec';
import type { UsageRow } from '../cluster-import/top-table';
import type { UsageChoices, UsageReading } from '../cluster-import/usage-choices';
import { defaultAppSpec } from '../default-app';
import { lastSecondOf } from '../expectation';
import type { Scenario } from '../scenario';
import { scheduleZonesOf, setClock } from '../traffic-csv/align';
import type { TrafficChoices } from '../traffic-csv/choices';
import { readTraffic, type TrafficReading } from '../traffic-csv/read-traffic';
import { describeApps } from './describe-apps';
import type { InputFile } from './documents';
import { noteAt, NOWHERE, type ImportNote, type Remark } from './notes';
import type { SourceObject } from './objects';

// Adds what was measured on a real cluster, recorded traffic and `kubectl top`, to the apps of a scenario.

export interface Measurements {
  trafficFiles: InputFile[];
  choicesFor: (file: string) => TrafficChoices;
  usage: UsageRow[];
  usageChoices: UsageChoices;
  objects: SourceObject[];
  nodes: SourceObject[];
}

export interface Target {
  scenario: Scenario;
  /** The scenario that it is about to join, whose workloads may be measured too. */
  joined: Scenario | undefined;
  /** Whether the app is a scenario file's own, whose assumed usage is not fitted to its autoscaler. */
  isAsWritten: (app: string) => boolean;
  hasDuration: boolean;
}

interface Draft extends Target {
  workloads: Map<string, WorkloadManifest>;
  apps: Map<string, AppSpec>;
  replayed: Map<string, string>;
  notes: ImportNote[];
}

function specOf(app: string, { apps, joined, workloads }: Draft): AppSpec {
  const workload = workloads.get(app);
  const running = joined && ownField(joined.apps, app);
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

function durationFor(traffic: TrafficReading[], draft: Draft): number {
  const { duration, timeline, expect } = draft.scenario;
  const ends = traffic.flatMap(({ replays }) => replays.map(({ points }) => points?.at(-1)?.[0] ?? 0));
  const seconds = ends.reduce((a, b) => Math.max(a, b), 0);
  if (seconds === 0) return duration;
  const times = [...timeline.map(({ at }) => at), ...expect.map(lastSecondOf)];
  if (!draft.hasDuration) return times.reduce((last, at) => Math.max(last, at), seconds);
  if (seconds > duration)
    note(draft, traffic[0]?.file ?? '', null, { code: 'traffic-cut-short', values: { duration, seconds } });
  return duration;
}

export interface MeasuredScenario {
  scenario: Scenario;
  /** The apps that no longer use the default load and usage. */
  apps: Set<string>;
  traffic: TrafficReading[];
  usage: UsageReading;
  notes: ImportNote[];
}

export function addMeasurements(
  target: Target,
  { trafficFiles, choicesFor, usage, usageChoices, objects, nodes }: Measurements,
): MeasuredScenario {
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
    notes: [],
  };

  const servers = [...workloads].filter(([, workload]) => isScalable(workload)).map(([app]) => app);
  const zones = scheduleZonesOf([...(joined?.manifests ?? []), ...applied, ...scenario.manifests]);
  const traffic = trafficFiles.map((file) => readTraffic(file, servers, choicesFor(file.name), zones));
  const startTime = setClock(traffic, scenario, joined);
  if (startTime) draft.scenario = { ...scenario, startTime };
  for (const reading of traffic) addTraffic(reading, draft);
  const replays = new Map([...apps].filter(([app]) => draft.replayed.has(app)));
  const described = describeApps({ ...draft, replays, usage, objects, nodes, choices: usageChoices });
  for (const [app, spec] of described.apps) apps.set(app, spec);
  for (const [app, file] of draft.replayed) {
    const cpuPerRequest = String(apps.get(app)?.cpuPerRequest ?? '0ms');
    if (!described.measured.has(app)) note(draft, file, null, { code: 'traffic-cost', values: { app, cpuPerRequest } });
  }
  const duration = durationFor(traffic, draft);
  return {
    scenario: { ...draft.scenario, apps: Object.fromEntries(apps), duration },
    apps: new Set([...draft.replayed.keys(), ...described.measured]),
    traffic,
    usage: described.reading,
    notes: [...traffic.flatMap(({ notes }) => notes), ...described.notes, ...draft.notes],
  };
}
