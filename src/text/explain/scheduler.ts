import type { Finding } from '../../engine/history/decision';
import type { Refusal } from '../../engine/scheduler/diagnosis';
import type {
  AwaitingVictims,
  Fix,
  Placed,
  Preempting,
  SchedulerEvidence,
  Unschedulable,
  ZonesUnseen,
} from '../../engine/scheduler/evidence';
import type { TemplateTarget } from '../../engine/scheduler/template-target';
import type { PodSpec } from '../../kube/objects/pod';
import { formatTaint } from '../../kube/taints';
import { patchPodSpec } from '../../scenario/pod-patch';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy, Step } from '../explanation';
import { note } from './parts';
import { deletePods, releaseUpdate, rolledOut, withoutSurge } from './remedies';
import { describeMisfit, describeWantedLabels, formatAmount } from './scheduler-misfit';
import { diskNotes, diskRemedies } from './volumes';

const REASONS_IN_SENTENCE = 3;
const VICTIMS_IN_SENTENCE = 5;

function refusalStep({ nodes, examples }: Refusal, reason: string, t: Catalog): Step {
  return { outcome: 'hold', text: t.scheduler.misfits.onNamedNodes(nodes, examples, reason) };
}

function remedyFor(fix: Fix, workload: TemplateTarget, t: Catalog): Remedy {
  const words = t.scheduler.pending;
  const edit = (text: string, fields: Partial<PodSpec>): Remedy =>
    rolledOut({ text, changes: [patchPodSpec(workload, fields)] }, workload, t);
  switch (fix.kind) {
    case 'tolerate':
      return edit(words.tolerate(workload.app, fix.taints.map(formatTaint), fix.node), {
        tolerations: fix.tolerations,
      });
    case 'lowerRequest': {
      const { resource, container, node } = fix;
      const [from, to] = [formatAmount(resource, fix.from), formatAmount(resource, fix.to)];
      const text = words.lowerRequest(t.scheduler.misfits.resourceNames[resource], container.name, from, to, node);
      return withoutSurge(edit(text, { containers: [container] }), workload, t);
    }
    case 'softenSpread':
      return edit(words.softenSpread(workload.app), { topologySpreadConstraints: fix.constraints });
    case 'uncordon':
      return { text: words.uncordon(fix.node), changes: [{ uncordon: { node: fix.node } }] };
  }
}

function pendingRemedies(evidence: Unschedulable, t: Catalog): Remedy[] {
  const { workload, fixes, refusals, outdated, poolWithLabels } = evidence;
  const words = t.scheduler.pending;
  if (outdated && workload.hold) return [releaseUpdate(workload, workload.hold, t)];
  if (outdated && workload.stuckPods.length > 0)
    return [{ text: words.replace(workload.app), changes: deletePods(workload.stuckPods) }];
  const lacksLabels = refusals.length > 0 && refusals.every(({ misfit }) => misfit.code === 'nodeAffinity');
  const text = !lacksLabels
    ? words.addNodes
    : poolWithLabels === null
      ? words.addLabels
      : words.addNodeTo(poolWithLabels);
  const forDisks = lacksLabels ? [] : diskRemedies(evidence, t);
  return [...fixes.map((fix) => remedyFor(fix, workload, t)), ...(forDisks.length > 0 ? forDisks : [{ text }])];
}

function explainUnschedulable(evidence: Unschedulable, t: Catalog): Explanation {
  const { workload, pod, pods, refusals, preemption, message, awaitedPool } = evidence;
  const { pending: words, misfits } = t.scheduler;
  const reasonOf = ({ misfit }: Refusal): string =>
    misfit.code === 'nodeAffinity'
      ? describeWantedLabels(evidence.nodeSelector, evidence.nodeTerms, t)
      : describeMisfit(misfit, t);
  const title = words.title(workload.app, pods);
  const steps = [
    ...(evidence.outdated ? [note(words.outdated(workload.app))] : []),
    ...refusals.map((refusal) => refusalStep(refusal, reasonOf(refusal), t)),
    ...(refusals.some(({ misfit }) => misfit.code === 'resources') ? [note(words.requestsCount)] : []),
    ...diskNotes(evidence, t),
    ...(preemption === 'irrelevant' ? [] : [note(words.preemption[preemption](evidence.priority))]),
  ];
  if (awaitedPool !== undefined) return { title, sentence: words.awaiting(pod, awaitedPool), steps, message };
  const main = refusals
    .slice(0, REASONS_IN_SENTENCE)
    .map((refusal) => misfits.onNodes(refusal.nodes, reasonOf(refusal)));
  const sentence =
    main.length > 0 ? words.sentence(pods, pod, workload.app, main) : words.noNodes(pods, pod, workload.app);
  return { title, sentence, steps, message, remedies: pendingRemedies(evidence, t) };
}

function nameVictims({ victims }: Preempting | AwaitingVictims, t: Catalog): string[] {
  const words = t.scheduler.preempting;
  const named = victims.slice(0, VICTIMS_IN_SENTENCE).map(({ pod, priority }) => words.victim(pod, priority));
  return victims.length > named.length ? [...named, words.more(victims.length - named.length)] : named;
}

function explainPreempting(evidence: Preempting, t: Catalog): Explanation {
  const { pod, priority, node, victims, budgetBreaks, message } = evidence;
  const words = t.scheduler.preempting;
  const broken: Step[] = budgetBreaks > 0 ? [{ outcome: 'hold', text: words.budgetBreaks(budgetBreaks) }] : [];
  return {
    title: words.title(pod, victims.length),
    sentence: words.sentence(pod, priority, nameVictims(evidence, t), node),
    steps: [note(words.choice), ...broken, { outcome: 'pass', text: words.held(node) }],
    message,
  };
}

function placementSentence({ pod, node, pinned, misfit, feasible, rows }: Placed, t: Catalog): string {
  const words = t.scheduler.placed;
  if (pinned) return words.pinned(pod, node);
  if (misfit) return words.noLongerFits(pod, node, describeMisfit(misfit, t));
  if (feasible === 1) return words.onlyChoice(pod, node);
  const best = rows[0]?.node ?? node;
  return best === node ? words.best(pod, node, feasible) : words.overtaken(pod, node, best);
}

function explainPlaced(evidence: Placed, t: Catalog): Explanation {
  const words = t.scheduler.placed;
  const explanation = { title: words.title(evidence.node), sentence: placementSentence(evidence, t) };
  if (evidence.pinned) return explanation;
  const steps: Step[] = [
    { outcome: 'pass', text: words.fitting(evidence.feasible, evidence.nodeCount) },
    ...evidence.refusals.map((refusal) => refusalStep(refusal, describeMisfit(refusal.misfit, t), t)),
  ];
  if (evidence.feasible < 2) return { ...explanation, steps };
  const columns = [words.node, ...evidence.plugins.map((plugin) => words.plugins[plugin]), words.total];
  const rows = evidence.rows.map(({ node, scores, total }) => ({
    cells: [node, ...scores.map(String), String(total)],
    chosen: node === evidence.node,
  }));
  steps.push(note(words.strategies[evidence.strategy]), note(words.scoredNow));
  return { ...explanation, steps, table: { columns, rows } };
}

function explainUnseenZones({ workload, seen, unseen, maxSkew, constraints }: ZonesUnseen, t: Catalog): Explanation {
  const words = t.scheduler.zones;
  const counts = seen.map(({ pods }) => pods);
  const allZones = seen.length + unseen.length;
  return {
    title: words.title(workload.app, seen.length, allZones),
    sentence: words.sentence(
      workload.app,
      seen.map(({ zone }) => zone),
      unseen,
    ),
    formula: words.formula(Math.max(...counts), Math.min(...counts), maxSkew),
    steps: [
      ...seen.map(({ zone, pods }): Step => ({ outcome: 'pass', text: words.seen(zone, pods) })),
      ...unseen.map((zone): Step => ({ outcome: 'hold', text: words.unseen(zone) })),
      note(words.nothingPending),
    ],
    remedies: [
      rolledOut(
        {
          text: words.setMinDomains(allZones),
          changes: [patchPodSpec(workload, { topologySpreadConstraints: constraints })],
        },
        workload,
        t,
      ),
    ],
  };
}

export function explainScheduler({ evidence }: Finding<SchedulerEvidence>, t: Catalog): Explanation {
  switch (evidence.kind) {
    case 'scheduler.unschedulable':
      return explainUnschedulable(evidence, t);
    case 'scheduler.preempting':
      return explainPreempting(evidence, t);
    case 'scheduler.awaiting-victims': {
      const { pod, priority, node } = evidence;
      const words = t.scheduler.preempting;
      return { title: words.waitingTitle(pod), sentence: words.waiting(pod, priority, nameVictims(evidence, t), node) };
    }
    case 'scheduler.placed':
      return explainPlaced(evidence, t);
    case 'scheduler.zones-unseen':
      return explainUnseenZones(evidence, t);
  }
}
