import type { Manifest } from '../../kube/kinds';
import { isScalable, podTemplateOf, qualifiedName, withReplicas, type WorkloadManifest } from '../../kube/manifests';
import { limitOf, runningContainers } from '../../kube/requests';
import { isSame, ownField } from '../../kube/schema/plain-data';
import type { AppSpec, Load } from '../app-spec';
import { markedAsAssumed, markedAsMeasured } from '../assumed-usage';
import { exportedPods, placesOf, simulatedNodeNames } from '../cluster-import/exported-pods';
import { groupByOwner } from '../cluster-import/pod-owners';
import { isSteady, loadAtSnapshot, rangeOfLoad, statedRate } from '../cluster-import/snapshot-load';
import type { UsageRow } from '../cluster-import/top-table';
import { podUsageOf, withCpuAsLoad, withUsage, type PodUsage } from '../cluster-import/usage';
import { answerFor, type UsageChoices, type UsageReading } from '../cluster-import/usage-choices';
import { defaultAppSpec } from '../default-app';
import type { Scenario } from '../scenario';
import { servingContainer } from '../serving-container';
import { startOf } from '../start-time';
import { checkAppSpec } from '../validate';
import { atRest } from './at-rest';
import { autoscaling } from './autoscaled';
import { noteAt, NOWHERE, type ImportNote, type NotePlace, type Remark } from './notes';
import type { SourceObject } from './objects';

// Gives each workload its load and usage: as `kubectl top` measured them, or else assumed so that it does not scale.

export interface AppsInput {
  scenario: Scenario;
  joined: Scenario | undefined;
  isAsWritten: (app: string) => boolean;
  workloads: ReadonlyMap<string, WorkloadManifest>;
  /** The entries of the apps that traffic files are replayed on. */
  replays: ReadonlyMap<string, AppSpec>;
  usage: UsageRow[];
  objects: SourceObject[];
  nodes: SourceObject[];
  choices: UsageChoices;
}

export interface DescribedApps {
  /** The entries that differ from what the scenario would have without them. */
  apps: Map<string, AppSpec>;
  measured: Set<string>;
  reading: UsageReading;
  notes: ImportNote[];
}

const MOST_NAMES_SHOWN = 5;

const ownEntry = (scenario: Scenario | undefined, app: string): AppSpec | undefined =>
  scenario && ownField(scenario.apps, app);

const placeOf = (row: UsageRow | undefined): NotePlace => ({
  file: row?.file ?? null,
  line: row?.line ?? null,
  object: null,
});
const containerNames = (workload: WorkloadManifest): string[] =>
  podTemplateOf(workload).spec.containers.map(({ name }) => name);

function usageRemarks(workload: WorkloadManifest, { pods, total, containers }: PodUsage): Remark[] {
  const app = qualifiedName(workload.metadata);
  const listed = runningContainers(podTemplateOf(workload).spec);
  const remarks: Remark[] = [
    { code: 'usage-measured', values: { app, pods, cpuMilli: total.cpu, memoryBytes: total.memory } },
  ];
  if (listed.length > 1 && containers.size === 0) remarks.push({ code: 'usage-split', values: { app } });
  for (const { name: container, resources } of listed) {
    const [memoryBytes, limitBytes] = [
      containers.get(container)?.memory ?? 0,
      limitOf(resources, 'memory') || Infinity,
    ];
    if (memoryBytes > limitBytes)
      remarks.push({ code: 'usage-over-limit', values: { app, container, memoryBytes, limitBytes } });
  }
  return remarks;
}

function strayNotes(rows: UsageRow[], code: 'usage-unmatched' | 'usage-ambiguous'): ImportNote[] {
  const pods = [...new Set(rows.map(({ pod }) => pod))];
  const values = { pods: pods.slice(0, MOST_NAMES_SHOWN), count: pods.length };
  return rows.length > 0 ? [noteAt(placeOf(rows[0]), { code, values })] : [];
}

/** An answer that applies to nothing is a mistake. Ignoring it would give a run that was not the requested one. */
function unusedAnswers({ choices, workloads }: AppsInput, measured: ReadonlySet<string>): Remark[] {
  const containers = (choices.containers ?? []).flatMap(({ app, value }): Remark[] => {
    const names = [...workloads].flatMap(([each, workload]) =>
      each === (app ?? each) ? containerNames(workload) : [],
    );
    const values = { app: app ?? null, found: value, names: [...new Set(names)].slice(0, MOST_NAMES_SHOWN) };
    return names.includes(value) ? [] : [{ code: 'usage-which-container', values }];
  });
  const moments = (choices.moments ?? [])
    .filter(({ app }) => (app === undefined ? measured.size === 0 : !measured.has(app)))
    .map(({ app = null }): Remark => ({ code: 'usage-not-measured', values: { app } }));
  return [...containers, ...moments];
}

/** The traffic reader has checked the points. Putting them on the run's clock can only have made the last too late. */
function checkReplayed(spec: AppSpec): ReturnType<typeof checkAppSpec> {
  const { load } = spec;
  const points = typeof load === 'object' && 'points' in load ? load.points.slice(-1) : [];
  const checked = checkAppSpec({ ...spec, load: { points } });
  return checked.ok ? { ok: true, value: { ...checked.value, load } } : checkAppSpec(spec);
}

export function describeApps(input: AppsInput): DescribedApps {
  const { scenario, joined, isAsWritten, workloads, replays, usage, choices } = input;
  const { groups, ambiguous } = groupByOwner(usage, [...workloads.values()]);
  const autoscaledAs = autoscaling([...(joined?.manifests ?? []), ...scenario.manifests]);
  const imported = new Set<Manifest>(scenario.manifests);
  const result: DescribedApps = {
    apps: new Map(),
    measured: new Set(),
    reading: { varying: [], containers: [] },
    notes: [],
  };
  const nodeNames = simulatedNodeNames(input.nodes, scenario.cluster);
  const exported = joined || nodeNames.size === 0 ? undefined : exportedPods(input.objects, [...workloads.values()]);
  const start = startOf(scenario.startTime ?? joined?.startTime);
  const servers = [...groups.keys()].filter(isScalable);

  /** The load at the snapshot's time; null if it must be derived from the default cost of a request. */
  function rateOf(app: string, load: Load | undefined, say: (remark: Remark) => void): number | null {
    const moment = answerFor(app, choices.moments);
    const isShared = servers.length > 1 && !choices.moments?.some((answer) => answer.app === app);
    if (load && !isSteady(load)) result.reading.varying.push(app);
    const rate =
      isShared && statedRate(moment) !== null
        ? 'whichApp'
        : load
          ? loadAtSnapshot(load, moment, start)
          : statedRate(moment);
    if (typeof rate !== 'string') return rate;
    // One question serves all the workloads.
    if (!result.notes.some((note) => note.code === 'usage-which-moment' && note.values.trouble === rate))
      say({
        code: 'usage-which-moment',
        values: { app, trouble: rate, found: moment ?? '', ...rangeOfLoad(load ?? 0) },
      });
    return null;
  }

  function describe(app: string, workload: WorkloadManifest): void {
    const [rows, entry, replay] = [
      groups.get(workload),
      ownEntry(scenario, app) ?? ownEntry(joined, app),
      replays.get(app),
    ];
    const place = rows ? placeOf(rows[0]) : { ...NOWHERE, object: { kind: workload.kind, name: app } };
    const say = (remark: Remark): void => void result.notes.push(noteAt(place, remark));
    const names = containerNames(workload);
    const container = names.find((name) => name === answerFor(app, choices.containers));
    if (!rows && !replay && !container && !imported.has(workload)) return;
    const scaled = autoscaledAs(workload);
    const counted = scaled ? withReplicas(scaled.workload, scaled.replicas) : workload;
    const isAssumed = entry === undefined;
    let spec: AppSpec = {
      ...(entry ? (replay ?? entry) : defaultAppSpec(isAsWritten(app) ? workload : counted, container)),
      ...(replay && { load: replay.load }),
      ...(container && { container }),
    };
    const isChosen = spec.container !== undefined;
    const load = replay?.load ?? entry?.load;
    let rate: number | null = null;
    if (rows) {
      const used = podUsageOf(rows);
      const measured = withUsage(workload, used, spec);
      usageRemarks(workload, used).forEach(say);
      spec = measured.spec;
      if (isScalable(workload)) {
        rate = rateOf(app, load, say);
        const pods = Math.max(used.pods, scaled?.minReplicas ?? 0);
        spec = withCpuAsLoad({ ...spec, load: load || undefined }, measured.cpuMilli * pods, rate);
      }
    }
    // A scenario file may mean its autoscalers to act on the documented default usage.
    if (scaled && isAssumed)
      spec = atRest(spec, scaled, { load: Boolean(replay) || rate !== null, usage: Boolean(rows) }, !isAsWritten(app));
    if (rows && isScalable(workload) && (rate !== null || !load)) {
      const values = {
        app,
        load: rate ?? Number(spec.load),
        cpuPerRequest: String(spec.cpuPerRequest),
        isLoadKnown: rate !== null,
      };
      say({ code: 'usage-as-load', values });
    }
    if (names.length > 1 && (rows || imported.has(workload))) {
      const serving = servingContainer(workload, spec)?.name ?? '';
      result.reading.containers.push({ app, names, serving });
      if (!isChosen && isScalable(workload)) say({ code: 'assumed-container', values: { app, container: serving } });
    }
    const startOn = exported && workload.kind !== 'DaemonSet' && placesOf(exported.get(workload) ?? [], nodeNames);
    if (startOn) spec = { startOn, ...spec };
    if (rows) spec = markedAsMeasured(spec);
    else if (isAssumed) spec = markedAsAssumed(spec, Boolean(replay));
    if (!rows && !replay && isSame(spec, entry ?? defaultAppSpec(workload))) return;
    const checked = replay && spec.load === replay.load ? checkReplayed(spec) : checkAppSpec(spec);
    if (!checked.ok) return checked.problems.forEach((problem) => say({ code: 'invalid', values: { problem } }));
    if (rows) result.measured.add(app);
    result.apps.set(app, checked.value);
  }

  for (const [app, workload] of workloads) describe(app, workload);
  const accounted = new Set([...[...groups.values()].flat(), ...ambiguous]);
  const unmatched = usage.filter((row) => !accounted.has(row));
  return {
    ...result,
    notes: [
      ...result.notes,
      ...strayNotes(unmatched, 'usage-unmatched'),
      ...strayNotes(ambiguous, 'usage-ambiguous'),
      ...unusedAnswers(input, result.measured).map((remark) => noteAt(NOWHERE, remark)),
    ],
  };
}

/** Replaces the default usage in the review's notes with the usage that the apps were given. */
export function restateAssumptions(notes: ImportNote[], scenario: Scenario): void {
  for (const { code, values } of notes) {
    if (code === 'assumed-app') values.spec = ownEntry(scenario, values.app) ?? values.spec;
    if (code !== 'assumed-metric') continue;
    const { queue = values.isQueue, metrics = {}, metricPerRps = {} } = ownEntry(scenario, values.app) ?? {};
    values.isQueue = Object.hasOwn(metrics, values.metric) ? metrics[values.metric] === 'backlog' : queue;
    if (Object.hasOwn(metricPerRps, values.metric)) values.perRps = metricPerRps[values.metric];
  }
}
