import { omit } from 'es-toolkit';
import { toSeconds } from '../../kube/duration';
import { groupBy } from '../../kube/group-by';
import { replicasOf } from '../../kube/defaults';
import { isWorkload, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../kube/manifests';
import type { AppSpec, Load } from '../app-spec';
import { assumedParts } from '../assumed-usage';
import { walkCalls } from '../call-rules';
import { loadAtSnapshot, rangeOfLoad } from '../cluster-import/snapshot-load';
import { costOf } from '../cluster-import/usage';
import { answerFor, callKey, type CallProposal, type UsageChoices } from '../cluster-import/usage-choices';
import { cpuPerRequestOf } from '../cpu-per-request';
import { defaultAppSpec } from '../default-app';
import type { Scenario } from '../scenario';
import { startOf } from '../start-time';
import { withMetricsScaled } from './at-rest';
import { autoscaling } from './autoscaled';
import { findNamedServices, type NamedService } from './env-hosts';
import type { Imported } from './manifests';
import { noteAt, NOWHERE, type ImportNote, type Remark } from './notes';
import type { SourceObject } from './objects';

// Proposes calls between imported workloads, and adds the accepted ones to their apps.

interface CallsInput {
  scenario: Scenario;
  joined: Scenario | undefined;
  imported: Imported[];
  objects: SourceObject[];
  choices: UsageChoices;
  isAsWritten: (app: string) => boolean;
  /** The apps whose load was worked out from their measured CPU. */
  derivedLoads: ReadonlySet<string>;
}

interface Proposal extends CallProposal {
  perRequest: number;
}

type Apps = Map<string, AppSpec>;

const podsOf = (workload: WorkloadManifest): number => replicasOf(workload) ?? 1;

/** Words in the names and images of tools that stand in for users. */
const LOAD_GENERATOR =
  /(?:^|[-_/])(?:(?:load|traffic)[-_]?(?:gen|generator|test|tester)|locust|k6|jmeter|gatling|vegeta|fortio|artillery)(?:$|[-_/:@])/;

const generatesLoad = (workload: WorkloadManifest): boolean =>
  [workload.metadata.name, podTemplateOf(workload).spec.containers[0]?.image ?? ''].some((text) =>
    LOAD_GENERATOR.test(text),
  );

/** A Service that selects several workloads, such as a canary, divides its calls by their pods. */
function calleesOf(services: NamedService[]): Pick<Proposal, 'to' | 'perRequest' | 'isFromList'>[] {
  const callees = new Map<string, { perRequest: number; isFromList: boolean }>();
  for (const { workloads, isFromList } of services) {
    const pods = workloads.reduce((sum, workload) => sum + podsOf(workload), 0);
    for (const workload of workloads) {
      const to = qualifiedName(workload.metadata);
      const perRequest = Number((pods > 0 ? podsOf(workload) / pods : 1 / workloads.length).toPrecision(3));
      if (perRequest > 0 && !callees.has(to)) callees.set(to, { perRequest, isFromList });
    }
  }
  return [...callees].map(([to, callee]) => ({ to, ...callee }));
}

/** Unaccepts the calls that lead back to a caller, seen from the apps that nothing calls. */
function leaveOutCycles(proposals: Proposal[], apps: Apps, { scenario, joined }: CallsInput): void {
  const accepted = proposals.filter(({ isAccepted }) => isAccepted);
  const changed = (joined ?? scenario).timeline.flatMap((action) => ('app' in action ? action.app : []));
  const written = [...[...apps].map(([name, { calls }]) => ({ name, calls })), ...changed].flatMap(({ name, calls }) =>
    (calls ?? []).map(({ to }) => ({ from: name, to })),
  );
  const all = [...written, ...accepted];
  const graph = new Map([...groupBy(all, ({ from }) => from)].map(([from, calls]) => [from, { calls }]));
  const called = new Set(all.map(({ to }) => to));
  const callers = [...graph.keys()];
  const walk = walkCalls(graph, [...callers.filter((app) => !called.has(app)), ...callers]);
  const places = new Map(walk.order.map((app, index) => [app, index]));
  const leadsBack = ({ from, to }: { from: string; to: string }): boolean =>
    (places.get(to) ?? 0) >= (places.get(from) ?? 0);
  // A written call must stay, so the cycle that it closes is broken at the proposed calls to its caller.
  const stuck = new Set(written.filter(leadsBack).map(({ from }) => from));
  const closing = accepted.filter((proposal) => leadsBack(proposal) || stuck.has(proposal.to));
  for (const proposal of closing) Object.assign(proposal, { isAccepted: false, obstacle: 'cycle' });
}

/** It keeps the CPU that it was assumed or measured to use, so that it starts at rest under the load of its callers. */
function asCallee(spec: AppSpec, arriving: number): AppSpec {
  const cpuMilli = Number(spec.load) * toSeconds(cpuPerRequestOf(spec)) * 1000;
  const isCostGiven = spec.assumed !== undefined && !assumedParts(spec).includes('cpu');
  const cost = cpuMilli > 0 && !isCostGiven && { cpuPerRequest: costOf(cpuMilli, arriving) };
  return { ...spec, load: 0, ...cost, ...(spec.assumed && { assumed: { ...omit(spec.assumed, ['load']), ...cost } }) };
}

/** Moves callees from their assumed load to that of their callers. Gives the rate that reaches each one moved. */
function moveLoads(apps: Apps, callees: Set<string>, input: CallsInput): Map<string, number> {
  const { scenario, joined, choices } = input;
  const start = startOf(scenario.startTime ?? joined?.startTime);
  const autoscaledAs = autoscaling([...(joined?.manifests ?? []), ...scenario.manifests]);
  const scaled = new Map(
    scenario.manifests.filter(isWorkload).map((each) => [qualifiedName(each.metadata), autoscaledAs(each)]),
  );
  function rateOf(app: string, load: Load = 0): number {
    const rate = typeof load === 'number' ? load : loadAtSnapshot(load, answerFor(app, choices.moments), start);
    return typeof rate === 'number' ? rate : rangeOfLoad(load).average;
  }
  const [arriving, moved] = [new Map<string, number>(), new Map<string, number>()];
  for (const app of walkCalls(apps, apps.keys()).order.toReversed()) {
    let spec = apps.get(app) ?? {};
    const rate = arriving.get(app) ?? 0;
    if (callees.has(app) && rate > 0 && spec.load) {
      spec = withMetricsScaled(asCallee(spec, rate), scaled.get(app), Number(spec.load) / rate);
      apps.set(app, spec);
      moved.set(app, rate);
    }
    const total = rate + rateOf(app, spec.load);
    for (const { to, perRequest = 1 } of spec.calls ?? [])
      arriving.set(to, (arriving.get(to) ?? 0) + total * perRequest);
  }
  return moved;
}

const unplaced = (remark: Remark): ImportNote => noteAt(NOWHERE, remark);

function notesOn(proposals: Proposal[]): ImportNote[] {
  const groups = groupBy(proposals, (each) => [each.from, each.obstacle, each.isAccepted, each.isFromList].join());
  return [...groups.values()].map((group) => {
    const [{ from: app, obstacle, isAccepted, isFromList }] = group;
    const values = { app, callees: group.map(({ to }) => to) };
    if (isAccepted) return unplaced({ code: 'calls-accepted', values });
    const reason = obstacle ?? (isFromList ? 'list' : null);
    return unplaced(
      reason ? { code: 'calls-left-out', values: { ...values, reason } } : { code: 'calls-proposed', values },
    );
  });
}

export interface ProposedCalls {
  /** The entries that the accepted calls change. */
  apps: Apps;
  proposals: CallProposal[];
  /** The apps whose load now comes from their callers. */
  callees: ReadonlyMap<string, number>;
  notes: ImportNote[];
}

export function proposeCalls(input: CallsInput): ProposedCalls {
  const { scenario, joined, imported, objects, choices, isAsWritten, derivedLoads } = input;
  const named = findNamedServices(imported, objects);
  if (named.size === 0) return { apps: new Map(), proposals: [], callees: new Map(), notes: [] };
  const before: Apps = new Map([
    ...scenario.manifests
      .filter(isWorkload)
      .map((each) => [qualifiedName(each.metadata), defaultAppSpec(each)] as const),
    ...Object.entries(joined?.apps ?? {}),
    ...Object.entries(scenario.apps),
  ]);
  // A load that was recorded or written for a callee has its callers' requests in it already.
  const isLoadGiven = (app: string): boolean =>
    Boolean(before.get(app)?.load) && !derivedLoads.has(app) && !assumedParts(before.get(app)).includes('load');
  // As a caller, its own CPU limit would cap the load that reaches every other app.
  const generators = new Set(
    scenario.manifests.flatMap((each) => (isWorkload(each) && generatesLoad(each) ? qualifiedName(each.metadata) : [])),
  );
  const proposals = [...named].flatMap(([from, services]) =>
    calleesOf(before.get(from)?.calls ? [] : services).map((callee): Proposal => {
      const obstacle = generators.has(from) ? 'generator' : isLoadGiven(callee.to) ? 'loadGiven' : null;
      const isOffered = choices.acceptsCalls === 'all' || (choices.acceptsCalls === 'imported' && !isAsWritten(from));
      const isWanted = choices.calls?.[callKey({ from, to: callee.to })] ?? (isOffered && !callee.isFromList);
      return { from, ...callee, obstacle, isAccepted: isWanted && !obstacle };
    }),
  );
  leaveOutCycles(proposals, before, input);
  const accepted = proposals.filter(({ isAccepted }) => isAccepted);
  const apps = new Map(before);
  for (const [from, own] of groupBy(accepted, (each) => each.from)) {
    const calls = own.map(({ to, perRequest }) => ({ to, ...(perRequest < 1 && { perRequest }) }));
    apps.set(from, { ...apps.get(from), calls });
  }
  const callees = moveLoads(apps, new Set(accepted.map(({ to }) => to)), input);
  const loads = [...callees].map(([app, load]) =>
    unplaced({ code: 'load-from-callers', values: { app, load, cpuPerRequest: String(apps.get(app)?.cpuPerRequest) } }),
  );
  return {
    apps: new Map([...apps].filter(([app, spec]) => spec !== before.get(app))),
    proposals,
    callees,
    notes: [...notesOn(proposals), ...loads],
  };
}
