import { nextMultiple } from '../base/clock';
import { awaitedNodes } from '../ca-gke/findings/awaited-nodes';
import { optionsOf } from '../ca-gke/options';
import { removalOutlook } from '../ca-gke/report';
import { isAutoscalerOn } from '../ca/pool-groups';
import { waitSecondsFor } from '../ca/scale-down';
import type { PodStep } from '../cluster/timers';
import type { Node, Pod, Workload, World } from '../cluster/world';
import type { Finding, Subject } from '../history/decision';
import { runsHpa, type HpaEntry } from '../hpa/entries';
import { windowsOf } from '../hpa/stabilization';
import { findProbeFailure, secondsUntilReady, sidecarStartSeconds } from '../kubelet/probes';

// What happens next if nothing else changes, read from the timers that are running.

export interface Phase {
  name:
    | 'caScan'
    | 'poolCreation'
    | 'nodeBoot'
    | 'podStart'
    | 'backOff'
    | 'unneeded'
    | 'cooldown'
    | 'hpaSync'
    | 'stabilization'
    | 'kedaPoll'
    | 'podAge'
    | 'vpaPass';
  from: number;
  until: number;
}

export interface Forecast {
  event:
    | 'podsReady'
    | 'restart'
    | 'nodesReady'
    | 'nodeRemoval'
    | 'caScan'
    | 'hpaSync'
    | 'scaleUp'
    | 'scaleDown'
    | 'kedaPoll'
    | 'vpaPass'
    | 'vpaUpdate';
  at: number;
  /** How many pods or nodes it is about. The phases are those of the last one. */
  count: number;
  /** One after the other, ending at `at`. */
  phases: Phase[];
}

/** Each phase begins where the one before it ends. Those that take no time are left out. */
function forecastOf(event: Forecast['event'], start: number, ends: [Phase['name'], number][], count = 1): Forecast {
  const phases: Phase[] = [];
  let at = start;
  for (const [name, until] of ends) {
    if (until <= at) continue;
    phases.push({ name, from: at, until });
    at = until;
  }
  return { event, at, count, phases };
}

/** A loop that runs every `period` and is next due at `dueAt`. */
const nextPass = (event: Forecast['event'] & Phase['name'], dueAt: number, period: number): Forecast =>
  forecastOf(event, dueAt - period, [[event, dueAt]]);

interface Timers {
  pods: Map<Pod, { step: PodStep; at: number }>;
  /** A node that the cloud will refuse has no such timer. */
  booting: Set<Node>;
}

function readTimers({ timers }: World): Timers {
  const found: Timers = { pods: new Map(), booting: new Set() };
  for (const [at, events] of timers.events) {
    for (const event of events) {
      if (event.kind === 'node' && event.step === 'boot') found.booting.add(event.node);
      if (event.kind !== 'pod' || event.epoch !== event.pod.epoch) continue;
      if (event.step === 'start' || event.step === 'ready') found.pods.set(event.pod, { step: event.step, at });
    }
  }
  return found;
}

const bootPhases = ({ pool, readyAt }: Node): [Phase['name'], number][] => [
  ['poolCreation', pool.readyAt],
  ['nodeBoot', readyAt],
];

/** Null if no running timer leads to it. */
function readinessOf(world: World, timers: Timers, pod: Pod): { node: Node; at: number } | null {
  if (pod.ready || pod.deletedAt !== null || pod.crashesInARow > 0 || findProbeFailure(pod)) return null;
  const node = pod.node ?? awaitedNodes(world).get(pod);
  if (!node || node.trouble === 'down') return null;
  const timer = timers.pods.get(pod);
  if (timer?.step === 'ready') return { node, at: timer.at };
  if (!timer && !timers.booting.has(node)) return null;
  const pullSeconds = pod.workload.system ? 0 : world.rules.imagePullSeconds;
  const startsAt = timer?.at ?? Math.ceil(node.readyAt + pullSeconds + sidecarStartSeconds(pod.shape.spec));
  return { node, at: Math.ceil(startsAt + secondsUntilReady(pod)) };
}

function podsReady(world: World, timers: Timers, pods: Iterable<Pod>): Forecast[] {
  let last: { pod: Pod; node: Node; at: number } | undefined;
  let count = 0;
  for (const pod of pods) {
    const readiness = readinessOf(world, timers, pod);
    if (!readiness) continue;
    count++;
    if (!last || readiness.at > last.at) last = { pod, ...readiness };
  }
  if (!last) return [];
  const { pod, node, at } = last;
  const waitedForNode = !pod.node || (pod.startedAt === node.readyAt && pod.createdAt < node.readyAt);
  if (!waitedForNode) return [forecastOf('podsReady', pod.startedAt ?? pod.createdAt, [['podStart', at]], count)];
  const start = Math.min(pod.createdAt, node.createdAt);
  // A node may also come from a resize by hand.
  const isScaleUp = world.ca.lastScaleUps.has(node.pool.name);
  const ends: [Phase['name'], number][] = [['caScan', node.createdAt], ...bootPhases(node), ['podStart', at]];
  return [forecastOf('podsReady', isScaleUp ? start : node.createdAt, ends, count)];
}

function restart(timers: Timers, pod: Pod): Forecast[] {
  const timer = timers.pods.get(pod);
  if (timer?.step !== 'start' || !pod.lastTermination || pod.deletedAt !== null) return [];
  return [forecastOf('restart', pod.lastTermination.finishedAt, [['backOff', timer.at]])];
}

function nodesReady(timers: Timers, nodes: Node[]): Forecast[] {
  const booting = nodes.filter((node) => node.state === 'booting' && timers.booting.has(node));
  const last = booting.reduce<Node | null>((late, node) => (late && late.readyAt >= node.readyAt ? late : node), null);
  if (!last) return [];
  // A node that was refused at first begins its boot again.
  const start = last.pool.readyAt > last.stateChangedAt ? last.createdAt : last.stateChangedAt;
  return [forecastOf('nodesReady', start, bootPhases(last), booting.length)];
}

/** Of the node that may go first. */
function nodeRemoval(world: World, nodes: Node[]): Forecast[] {
  const { unneeded } = world.ca.memory;
  const options = optionsOf(world);
  const waiting = nodes.flatMap((node) => {
    const since = unneeded.get(node)?.since;
    return since === undefined ? [] : [{ node, since }];
  });
  for (const { node, since } of waiting.toSorted((a, b) => a.since - b.since)) {
    const at = removalOutlook(world, node)?.dueAt ?? null;
    if (at === null) continue;
    const waitEnd = since + waitSecondsFor(node, options);
    const isCooling = at > nextMultiple(Math.max(waitEnd, world.time), options.caScanSeconds);
    const ends: [Phase['name'], number][] = [
      ['unneeded', waitEnd],
      [isCooling ? 'cooldown' : 'caScan', at],
    ];
    return [forecastOf('nodeRemoval', since, ends)];
  }
  return [];
}

/** The first sync at which no earlier proposal holds the count any longer. */
function windowEnd(world: World, { last, config, memory, dueAt }: HpaEntry): Forecast | null {
  if (last?.outcome !== 'computed' || !last.hold) return null;
  const { desired, recommendation } = last;
  const wanted = Math.min(config.maxReplicas, Math.max(config.minReplicas, recommendation));
  const direction = wanted > desired ? 'up' : 'down';
  if (wanted === desired || config.behavior?.[direction].select === 'Disabled') return null;
  const holding = memory.recommendations.findLast(({ replicas }) =>
    direction === 'up' ? replicas <= desired : replicas >= desired,
  );
  if (!holding) return null;
  const { hpaDownscaleWindowSeconds, hpaSyncSeconds } = world.rules;
  const until = holding.time + windowsOf(config.behavior, hpaDownscaleWindowSeconds)[direction];
  if (until <= last.time) return null;
  const at = dueAt + Math.max(0, Math.ceil((until - dueAt) / hpaSyncSeconds)) * hpaSyncSeconds;
  return forecastOf(direction === 'up' ? 'scaleUp' : 'scaleDown', holding.time, [
    ['stabilization', until],
    ['hpaSync', at],
  ]);
}

function horizontal(world: World, { app, replicas }: Workload): Forecast[] {
  const entry = world.hpa.byApp.get(app)?.[0];
  if (!entry) return [];
  const { keda, dueAt } = entry;
  // At zero, only KEDA's poll can wake it.
  if (keda && (replicas === 0 || !runsHpa(entry)))
    return [nextPass('kedaPoll', keda.dueAt, keda.config.pollingSeconds)];
  return [windowEnd(world, entry) ?? nextPass('hpaSync', dueAt, world.rules.hpaSyncSeconds)];
}

function vertical(world: World, { app }: Workload, findings: Finding[]): Forecast[] {
  if (!world.vpa.byApp.has(app)) return [];
  const { vpaIntervalSeconds, vpaEvictionAgeSeconds } = world.rules;
  const { dueAt } = world.vpa;
  const pass = nextPass('vpaPass', dueAt, vpaIntervalSeconds);
  const [outcome] = findings.flatMap(({ evidence }) =>
    evidence.kind === 'vpa.recommendation' && evidence.review ? [evidence.review.outcome] : [],
  );
  if (outcome?.code === 'due') return [{ ...pass, event: 'vpaUpdate' }];
  if (outcome?.code !== 'too-young') return [pass];
  return [
    forecastOf('vpaUpdate', outcome.until - vpaEvictionAgeSeconds, [
      ['podAge', outcome.until],
      ['vpaPass', Math.max(dueAt, nextMultiple(outcome.until - 1, vpaIntervalSeconds))],
    ]),
  ];
}

const nextScan = (world: World): Forecast[] =>
  isAutoscalerOn(world) ? [nextPass('caScan', world.ca.scanAt, world.rules.caScanSeconds)] : [];

/** The scan is news only for a pod that the CA has neither helped nor refused. */
function scanFor(world: World, findings: Finding[]): Forecast[] {
  const isAwaited = findings.some(
    ({ evidence }) => evidence.kind === 'ca.podWaiting' && evidence.outlook.code === 'nextScan',
  );
  return isAwaited ? nextScan(world) : [];
}

/** The most significant first. `findings` are the subject's own. */
export function forecast(world: World, { kind, name }: Subject, findings: Finding[]): Forecast[] {
  const timers = readTimers(world);
  const ofNodes = (nodes: Node[]): Forecast[] => [...nodesReady(timers, nodes), ...nodeRemoval(world, nodes)];
  switch (kind) {
    case 'cluster':
      return [
        ...podsReady(world, timers, world.pendingPods),
        ...ofNodes([...world.nodes.values()]),
        ...nextScan(world),
      ];
    case 'pool':
      return ofNodes([...(world.pools.get(name)?.nodes ?? [])]);
    case 'node': {
      const node = world.nodes.get(name);
      return node ? ofNodes([node]) : [];
    }
    case 'pod': {
      const pod = world.pods.get(name);
      if (!pod) return [];
      const update = vertical(world, pod.workload, findings).filter(({ event }) => event === 'vpaUpdate');
      return [...podsReady(world, timers, [pod]), ...restart(timers, pod), ...scanFor(world, findings), ...update];
    }
    case 'workload': {
      const workload = world.workloads.get(name);
      if (!workload) return [];
      return [
        ...podsReady(world, timers, workload.pods),
        ...scanFor(world, findings),
        ...horizontal(world, workload),
        ...vertical(world, workload, findings),
      ];
    }
  }
}
