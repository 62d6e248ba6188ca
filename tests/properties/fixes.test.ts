import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Finding, Subject } from '../../src/engine/history/decision';
import { isOutdated } from '../../src/engine/scheduler/template-target';
import { inspect } from '../../src/engine/views/inspect';
import type { Change } from '../../src/scenario/actions';
import type { Scenario } from '../../src/scenario/scenario';
import { english } from '../../src/text/catalog';
import { explain } from '../../src/text/explain/explain';
import { propertyOptions } from '../support/random-scenarios';
import { Run } from '../support/run';
import { strandedDisks } from '../support/stranded-disks';
import { ASKED_AT, heldAutoscalers, keptNodes, pendingPods } from '../support/troubled-scenarios';

// Every one-click fix on offer is added to the timeline, and the run is replayed with it and without it.

interface Offer {
  finding: Finding;
  text: string;
  changes: Change[];
}

/** A run that notes the state of every pod each minute after the question. */
class Replay extends Run {
  readonly minutes = [];

  goOn(seconds: number): this {
    for (let time = ASKED_AT + 60; time <= ASKED_AT + seconds; time += 60) {
      const pods = [...this.to(time).world.pods.values()];
      this.minutes.push(
        pods.map((pod) => ({ app: pod.workload.app, placed: pod.node !== null, outdated: isOutdated(pod) })),
      );
    }
    return this;
  }
}

function findingsIn({ world }: Run): Finding[] {
  const subjects = (kind: Subject['kind'], names: Iterable<string>) => [...names].map((name) => ({ kind, name }));
  const apps = [...world.workloads.values()].filter(({ system }) => !system);
  return [
    ...subjects(
      'workload',
      apps.map(({ app }) => app),
    ),
    ...subjects(
      'pod',
      apps.flatMap(({ pods }) => [...pods].map(({ name }) => name)),
    ),
    ...subjects('node', world.nodes.keys()),
    ...subjects('pool', world.pools.keys()),
  ].flatMap((subject) => inspect(world, subject).findings);
}

function offersIn(run: Run): Offer[] {
  const offers = findingsIn(run).flatMap((finding) =>
    (explain(finding, english).remedies ?? []).flatMap(({ text, changes }) =>
      changes ? { finding, text, changes } : [],
    ),
  );
  return [...new Map(offers.toReversed().map((offer) => [JSON.stringify(offer.changes), offer])).values()];
}

const evidenceIn = (run: Run, { subject, evidence }: Finding) =>
  inspect(run.world, subject).findings.find((other) => other.evidence.kind === evidence.kind)?.evidence;
const syncIn = (run: Run) =>
  inspect(run.world, { kind: 'workload', name: 'app' }).findings.find(({ evidence }) => evidence.kind === 'hpa.sync')
    .evidence.sync;
const replicasIn = (run: Run) => run.world.workloads.get('app').replicas;
const pending = (run: Run, app: string) => run.pods(app).filter(({ node }) => !node).length;

/** Summed over the replay, as the cluster may also get there by itself, only later. */
function podMinutes(run: Replay, app: string): { pending: number; placed: number; updated: number } {
  const totals = { pending: 0, placed: 0, updated: 0 };
  for (const pod of run.minutes.flat().filter((each) => each.app === app)) {
    totals[pod.placed ? 'placed' : 'pending']++;
    if (pod.placed && !pod.outdated) totals.updated++;
  }
  return totals;
}

const requestsOf = ({ shape }) => JSON.stringify(shape.requests);
const zonesIn = (run: Run) => new Set(run.pods('app').flatMap(({ node }) => node?.zone ?? [])).size;

function hpaHelped({ text, finding: { evidence } }: Offer, fixed: Run, left: Run): boolean {
  const [now, otherwise] = [syncIn(fixed), syncIn(left)];
  const fails = (code: string) => now.readings?.some(({ failure }) => failure?.code === code);
  if (text.startsWith('Give')) return !fails('missing-request');
  if (text.includes('outage')) return !fails('api-error');
  if (text.startsWith('Scale it')) return now.outcome !== 'disabled';
  if (text.startsWith('Raise the maximum')) {
    // In a cluster that turns out to be full, the Why panel goes on to that.
    if (pending(fixed, 'app') > 0 || fixed.feed().includes('[Evicted]')) return replicasIn(fixed) > replicasIn(left);
    return otherwise.readings.some((reading, index) => now.readings[index].value < reading.value);
  }
  if (/^Raise the \w+ request/.test(text)) return now.readings[evidence.advice.flat.reading].ratio <= 1;
  if (text.startsWith('Stop scaling'))
    return now.recommendation <= otherwise.recommendation && now.readings.length < otherwise.readings.length;
  if (text.startsWith('Lower the minimum')) return replicasIn(fixed) < replicasIn(left);
  if (text.startsWith('Shorten the window')) {
    const changedAt = (run: Run) => run.changes('replicas/app').find(({ time }) => time > ASKED_AT)?.time ?? Infinity;
    return changedAt(fixed) < changedAt(left);
  }
  throw new Error(`No measure for: ${text}`);
}

/** Whether the run with the fix is better than the one left alone, in the way that the fix promised. */
function helped(offer: Offer, fixed: Replay, left: Replay): boolean {
  const { evidence } = offer.finding;
  const now = evidenceIn(fixed, offer.finding);
  switch (evidence.kind) {
    case 'scheduler.unschedulable':
    case 'ca.noScaleUp':
    case 'nap.refused': {
      const { app } = evidence.workload ?? evidence.pending.workload;
      if (offer.text.startsWith('Delete the Pending'))
        return fixed.pods(app).every((pod) => pod.node || !isOutdated(pod));
      const [after, before] = [podMinutes(fixed, app), podMinutes(left, app)];
      return after.pending < before.pending || after.placed > before.placed || after.updated > before.updated;
    }
    case 'volume.unattached':
      return fixed.pods('app').every((pod) => pod.ready && !isOutdated(pod)) && left.pods('app').some(isOutdated);
    case 'scheduler.zones-unseen':
      return zonesIn(fixed) > zonesIn(left);
    case 'ca.expendable':
      return fixed.pods('app').some(({ shape }) => shape.priority >= evidence.cutoff);
    case 'ca.pool':
      return now.autoscaling !== null;
    case 'ca.nodeStays': {
      // The panel names up to two obstacles, each with its own fix.
      const first = explain({ ...offer.finding, evidence: { ...evidence, secondLook: undefined } }, english).remedies;
      const cause = first.some(({ text }) => text === offer.text) ? evidence.cause : evidence.secondLook.next;
      const isSame = (other) =>
        other?.code === cause.code && other.reason === cause.reason && other.workload?.app === cause.workload?.app;
      return fixed.world.nodes.size < left.world.nodes.size || !(isSame(now?.cause) || isSame(now?.secondLook?.next));
    }
    case 'hpa.sync':
      return hpaHelped(offer, fixed, left);
    case 'vpa.recommendation':
      if (offer.text.startsWith('Delete')) {
        const asked = new Run(fixed.scenario).to(ASKED_AT);
        return (
          requestsOf(asked.pods('app').at(-1)) !==
          requestsOf(new Run(left.scenario).to(ASKED_AT).world.pods.get(evidence.review.pod))
        );
      }
      // Pods whose requests are within the recommended bounds are rightly left alone.
      return (
        fixed.feed().includes('EvictedByVPA') || (now.review ? now.review.breach === null : replicasIn(fixed) === 0)
      );
    case 'vpa.conflict':
    case 'vpa.silent':
      return !now || now.cause !== evidence.cause;
    default:
      throw new Error(`No measure for ${evidence.kind}`);
  }
}

function checkFixes(scenario: Scenario, seconds: number, tried: string[], failures: string[]): void {
  const asked = new Replay(scenario).to(ASKED_AT);
  const offers = offersIn(asked);
  if (offers.length === 0) return;
  const left = asked.goOn(seconds);
  for (const offer of offers) {
    const timeline = [...scenario.timeline, ...offer.changes.map((change) => ({ ...change, at: ASKED_AT }))];
    const fixed = new Replay({ ...scenario, timeline }).goOn(seconds);
    const label = `${offer.finding.controller}: ${offer.text}`;
    tried.push(label);
    const isRefused = fixed.world.history.decisions.some(
      ({ time, reason }) => time === ASKED_AT && reason === 'ActionSkipped',
    );
    const again = offersIn(fixed).some(({ changes }) => JSON.stringify(changes) === JSON.stringify(offer.changes));
    const fault = isRefused
      ? 'is refused'
      : again
        ? 'is offered again'
        : helped(offer, fixed, left)
          ? null
          : 'does not help';
    if (fault) failures.push(`${label} ${fault}`);
  }
}

test.each([
  {
    name: 'Pending pods',
    scenarios: pendingPods,
    runs: 70,
    seconds: 420,
    kinds: [
      /^Scheduler: Let/,
      /^Scheduler: Lower/,
      /^Scheduler: Uncordon/,
      /^Scheduler: Make/,
      /^Scheduler: Delete/,
      /^CA: Give/,
      /^CA: Add a pool with GPUs/,
      /^CA: Raise the max/,
      /^CA: Turn on auto-prov/,
      /^CA: Raise the priority/,
      /^NAP: Give/,
      /^NAP: Raise/,
      /^NAP: Set a limit/,
    ],
  },
  {
    name: 'pods with disks',
    scenarios: strandedDisks,
    runs: 30,
    seconds: 420,
    kinds: [/^Scheduler: Uncordon/, /^Scheduler: Add the zone/, /^CA: Raise the max/, /Recreate/],
  },
  {
    name: 'pod autoscalers',
    scenarios: heldAutoscalers,
    runs: 50,
    seconds: 480,
    kinds: [
      /^HPA: Raise the max/,
      /^HPA: Raise the memory/,
      /^HPA: Stop/,
      /^HPA: Shorten/,
      /^HPA: Lower/,
      /^HPA: Give/,
      /^VPA: Let it apply/,
      /^VPA: Leave/,
    ],
  },
  {
    name: 'nodes that stay',
    scenarios: keptNodes,
    runs: 15,
    seconds: 1800,
    kinds: [/Lower the minimum/, /Change the budget/, /Annotate/, /Remove the annotation/, /a disruption budget/],
  },
])('every fix that is offered for $name helps', { timeout: 120_000 }, ({ scenarios, runs, seconds, kinds }) => {
  const [tried, failures] = [[], []];
  for (const scenario of fc.sample(scenarios, propertyOptions(runs))) checkFixes(scenario, seconds, tried, failures);
  expect(failures).toEqual([]);
  expect(kinds.filter((kind) => !tried.some((label) => kind.test(label)))).toEqual([]);
});
