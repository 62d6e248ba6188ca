import type { CreationRefusal, Refusal, WorldEvidence } from '../../engine/cluster/evidence';
import type { Finding } from '../../engine/history/decision';
import { formatTaint } from '../../kube/taints';
import type { Catalog } from '../catalog';
import type { Explanation } from '../explanation';
import { formatClock, formatCpu, formatMemory, formatNumber } from '../format';
import { describeProblem } from './input';
import { note } from './parts';
import { explainAutopilot, explainSharedMemory } from './world-autopilot';
import { explainBottleneck } from './world-calls';
import { describeChange } from './world-change';
import {
  explainBlockedDrain,
  explainHeldUpdate,
  explainEvictionWait,
  explainRolloutStep,
  explainStalledRollout,
} from './world-disruptions';
import { explainJobHealth, explainJobStage } from './world-jobs';
import { explainKubelet, startingSteps } from './world-kubelet';
import { explainUpgrade } from './world-upgrades';

type Of<Kind extends WorldEvidence['kind']> = Extract<WorldEvidence, { kind: Kind }>;

function describeRefusal(refusal: Refusal, t: Catalog): string {
  const words = t.world.refused;
  switch (refusal.cause) {
    case 'absent':
      return words.absent(refusal.kind, refusal.name);
    case 'invalid':
      return t.common.sentences(refusal.problems.map((problem) => describeProblem(problem, t)));
    case 'upgrading':
      return words.upgrading(refusal.pool);
    case 'nameTaken':
      return words.nameTaken(refusal.name, refusal.byKind);
    case 'unsupported':
      return words.unsupported(refusal.name, refusal.kind);
  }
}

function describeCreationRefusal(app: string, refusal: CreationRefusal, t: Catalog): string {
  const words = t.world.creationRefused;
  if (refusal.cause === 'autopilot') return t.world.autopilot.rejected(refusal);
  if (refusal.cause === 'computeClass') return t.ca.classes.conflict(app, refusal.resource);
  if (refusal.cause === 'defaultLimit') return words.defaultLimit(app, refusal.container, refusal.resource);
  if (refusal.cause === 'limitRatio') return words.limitRatio(app, refusal.limitRange, refusal.resource, refusal.ratio);
  return 'limitRange' in refusal
    ? words[refusal.cause](app, refusal.limitRange, refusal.resource, refusal.bound)
    : words[refusal.cause](app, refusal.quota, refusal.resource);
}

function explainOverwrite(evidence: Of<'world.replicas-overwritten'>, t: Catalog): Explanation {
  const { app, workloadKind, from, to, hpaMinReplicas } = evidence;
  const words = t.world.overwritten;
  const patch = { spec: { replicas: null } };
  return {
    title: words.title(app, from, to),
    sentence: words.sentence(app, from, to),
    steps: [note(to < hpaMinReplicas ? words.belowMinimum(hpaMinReplicas) : words.climbs)],
    remedies: [{ text: words.remedy, changes: [{ patch: { kind: workloadKind, name: app, patch } }] }],
  };
}

function explainCapacity({ app, pods, phases }: Of<'world.capacity-arrived'>, t: Catalog): Explanation {
  const words = t.world.capacity;
  const worded = phases.map((each) => ({ ...each, label: t.world.phases[each.phase] }));
  const slowest = worded.reduce((longest, each) => (each.seconds > longest.seconds ? each : longest));
  const total = phases.reduce((sum, { seconds }) => sum + seconds, 0);
  return {
    title: words.title(app),
    sentence: words.sentence(app, pods, total, slowest.label, slowest.seconds),
    phases: worded,
  };
}

function explainPod(evidence: Of<'world.pod'>, t: Catalog): Explanation {
  const words = t.world.pod;
  const title = words.title[evidence.state];
  if (evidence.state === 'crashing') {
    if (evidence.limitBytes === null) return explainSharedMemory(title, evidence.pod, t);
    const sentence = words.crashing(evidence.pod, formatMemory(evidence.limitBytes), evidence.restarts);
    return { title, sentence, remedies: [{ text: t.world.oomKill.remedy }] };
  }
  const sentence = words[evidence.state](evidence.pod, evidence.node);
  if (evidence.state === 'stuck') return { title, sentence, steps: evidence.keepsName ? [note(words.keepsName)] : [] };
  if (evidence.state === 'starting') return { title, sentence, steps: startingSteps(evidence, t) };
  if (evidence.state === 'terminating' && evidence.preStopSeconds > 0) {
    return { title, sentence, steps: [note(t.world.kubelet.preStop(evidence.preStopSeconds, evidence.graceSeconds))] };
  }
  if (evidence.state !== 'ready') return { title, sentence };
  const { cpuMilli, wantedCpuMilli, cpuLimitMilli, memoryBytes, requestMilli, requestBytes } = evidence;
  const steps = [
    note(words.cpu(formatCpu(cpuMilli), formatCpu(requestMilli))),
    note(words.memory(formatMemory(memoryBytes), formatMemory(requestBytes))),
  ];
  if (evidence.heldBy !== null) {
    const wanted = formatCpu(wantedCpuMilli);
    const text =
      evidence.heldBy === 'node' ? words.starved(wanted) : words.atLimit(wanted, formatCpu(cpuLimitMilli ?? 0));
    steps.push({ outcome: 'hold', text });
  }
  return { title, sentence, steps };
}

function explainCreationRefusal(evidence: Of<'world.creation-refused'>, t: Catalog): Explanation {
  const { app, refusal, message, retry } = evidence;
  const words = t.world.creationRefused;
  const remedies: Partial<Record<CreationRefusal['cause'], string>> = {
    autopilot: t.world.autopilot.remedy,
    computeClass: t.ca.classes.conflictRemedy,
  };
  const restart = retry?.canRestart ? [{ text: words.restart, changes: [{ restart: { app } }] }] : [];
  return {
    title: words.title(app),
    sentence: retry?.wouldPass ? words.lifted(app) : describeCreationRefusal(app, refusal, t),
    steps: retry ? [{ outcome: 'hold', text: words.retries(formatClock(retry.at)), until: retry.at }] : [],
    message,
    remedies: retry?.wouldPass ? restart : [{ text: remedies[refusal.cause] ?? words.remedy }],
  };
}

function explainApp(evidence: Of<'world.app'>, t: Catalog): Explanation {
  const { app, replicas, readyPods, offered, served, backlog, bottleneck, autoscaled } = evidence;
  if (evidence.job && offered === 0) return explainJobHealth(evidence, evidence.job, t);
  if (evidence.limited) return explainBottleneck(evidence, evidence.limited, t);
  const words = t.world.app;
  const healthy = offered === 0 ? words.idle(app, readyPods) : words.serving(app, formatNumber(offered), readyPods);
  return {
    title: words.title(app, readyPods, replicas),
    sentence: bottleneck ? words.short(app, formatNumber(served), formatNumber(offered), bottleneck) : healthy,
    steps: [
      ...(backlog ? [note(words.backlog(formatNumber(Math.round(backlog))))] : []),
      ...(autoscaled ? [] : [note(words.notAutoscaled)]),
    ],
  };
}

export function explainWorld(
  { evidence, count = 1 }: Finding<WorldEvidence> & { count?: number },
  t: Catalog,
): Explanation {
  const words = t.world;
  switch (evidence.kind) {
    case 'world.action':
      return { title: words.actionTitle, sentence: describeChange(evidence.change, t) };
    case 'world.action-refused':
      return {
        title: words.refused.title,
        sentence: words.refused.sentence(describeChange(evidence.change, t), describeRefusal(evidence.refusal, t)),
      };
    case 'world.replicas-overwritten':
      return explainOverwrite(evidence, t);
    case 'world.start-on-ignored':
      return {
        title: words.startOnIgnored.title,
        sentence: words.startOnIgnored.sentence(evidence.app, evidence.place),
      };
    case 'world.rollout-stalled':
      return explainStalledRollout(evidence, t);
    case 'world.rollout-held':
      return explainHeldUpdate(evidence, t);
    case 'world.rollout-step':
      return explainRolloutStep(evidence, t);
    case 'world.rollout':
      return { title: words.rollout.title(evidence.app), sentence: words.rollout[evidence.stage](evidence.app) };
    case 'world.job':
      return explainJobStage(evidence, t);
    case 'world.creation-refused':
      return explainCreationRefusal(evidence, t);
    case 'world.oom-kill': {
      const { app, pod, container, limitBytes, backoffSeconds } = evidence;
      if (evidence.isShared) return explainSharedMemory(words.oomKill.title(app), pod, t);
      return {
        title: words.oomKill.title(app),
        sentence: words.oomKill.sentence(pod, container, formatMemory(limitBytes), backoffSeconds),
        remedies: [{ text: words.oomKill.remedy }],
      };
    }
    case 'world.memory-eviction': {
      const { pod, node, usedBytes, requestBytes } = evidence;
      return {
        title: words.memoryEviction.title(node),
        sentence: words.memoryEviction.sentence(pod, node, formatMemory(usedBytes), formatMemory(requestBytes)),
        steps: [note(words.memoryEviction.order)],
        remedies: [{ text: words.memoryEviction.remedy }],
      };
    }
    case 'world.callee-deleted':
      return {
        title: words.calls.deleted.title(evidence.app),
        sentence: words.calls.deleted.sentence(evidence.app, evidence.callers),
        remedies: [{ text: words.calls.remedies.restore(evidence.app) }],
      };
    case 'world.probe-overload':
    case 'world.probe-failed':
    case 'world.resize-restart':
    case 'world.memory-pressure':
    case 'world.forced-stop':
      return explainKubelet(evidence, t);
    case 'world.taint-eviction':
      return {
        title: words.taintEviction.title(evidence.app),
        sentence: words.taintEviction.sentence(evidence.app, evidence.pool, formatTaint(evidence.taint)),
        steps: [note(words.taintEviction.noBudget)],
      };
    case 'world.drain-blocked':
      return explainBlockedDrain(evidence, t);
    case 'world.node': {
      const { title, sentence } = words.nodeChanges[evidence.change];
      const others = count > 1 ? [words.moreNodes(count - 1)] : [];
      return { title: title(evidence.node), sentence: t.common.sentences([sentence(evidence), ...others]) };
    }
    case 'world.upgrade':
      return explainUpgrade(evidence, t);
    case 'world.autopilot':
      return explainAutopilot(evidence, t);
    case 'world.eviction-waits':
      return explainEvictionWait(evidence, t);
    case 'world.node-booting':
      return {
        title: words.booting.title(evidence.node),
        sentence: words.booting.sentence(evidence.node, evidence.pool),
        steps: [{ outcome: 'hold', text: words.booting.until, until: evidence.readyAt }],
      };
    case 'world.fault-ended':
      return {
        title: words.faultEnded.title,
        sentence: words.faultEnded.sentence(words.actions.faults[evidence.fault]),
      };
    case 'world.capacity-arrived':
      return explainCapacity(evidence, t);
    case 'world.pod':
      return explainPod(evidence, t);
    case 'world.app':
      return explainApp(evidence, t);
  }
}
