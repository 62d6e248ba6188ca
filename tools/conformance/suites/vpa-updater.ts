import { deepStrictEqual } from 'node:assert';
import type { Owner } from '../../../src/engine/vpa/eviction-budget';
import { isAtRest, reviewPods, updateQueue, workThrough, type UpdaterPod } from '../../../src/engine/vpa/updater';
import type { PodSpec } from '../../../src/kube/objects/pod';
import { RECORDED_RULES, toAdvice, toSeconds, type RecordedAdvice } from './vpa-common';

interface RecordedPod {
  metadata: {
    name: string;
    annotations?: { vpaObservedContainers?: string };
    deletionTimestamp?: string;
    ownerReferences?: { kind: string; name: string; controller?: boolean }[];
  };
  spec: PodSpec;
  status: {
    phase: string;
    startTime?: string;
    containerStatuses?: {
      name: string;
      lastState?: { terminated?: { reason: string; startedAt: string; finishedAt: string } };
    }[];
  };
}

interface Recorded extends RecordedAdvice {
  now: string;
  controllers: {
    kind: string;
    metadata: { name: string };
    spec?: { replicas?: number };
    status?: { numberReady?: number };
  }[];
  pods: RecordedPod[];
  evictionRefused?: string[];
  expected: { candidates: unknown[]; evicted: string[] };
}

function toPod({ metadata, spec, status }: RecordedPod, owners: Map<string, Owner>): UpdaterPod & { name: string } {
  const reference = metadata.ownerReferences?.find(({ controller }) => controller);
  const key = `${reference?.kind}/${reference?.name}`;
  if (reference && !owners.has(key)) owners.set(key, { kind: reference.kind, replicas: null });
  return {
    name: metadata.name,
    spec,
    owner: owners.get(key) ?? null,
    phase: status.phase,
    scheduled: Boolean(spec.nodeName),
    terminating: metadata.deletionTimestamp !== undefined,
    startedAt: status.startTime ? toSeconds(status.startTime) : null,
    observedContainers: metadata.annotations?.vpaObservedContainers?.split(', ') ?? null,
    oomKills: (status.containerStatuses ?? []).flatMap(({ name, lastState }) => {
      const ended = lastState?.terminated;
      if (ended?.reason !== 'OOMKilled') return [];
      return [{ container: name, ranSeconds: toSeconds(ended.finishedAt) - toSeconds(ended.startedAt) }];
    }),
  };
}

export function check(recorded: Recorded): void {
  const owners = new Map<string, Owner>();
  for (const { kind, metadata, spec, status } of recorded.controllers) {
    owners.set(`${kind}/${metadata.name}`, { kind, replicas: spec?.replicas ?? status?.numberReady ?? null });
  }
  const pods = recorded.pods.map((pod) => toPod(pod, owners));
  const advice = toAdvice(recorded);
  const specs = pods.map(({ spec }) => spec);
  const atRest = isAtRest(
    specs,
    pods.some(({ oomKills }) => oomKills.length > 0),
    advice,
    RECORDED_RULES,
  );
  const queue = atRest ? [] : updateQueue(reviewPods(pods, advice, toSeconds(recorded.now), RECORDED_RULES));
  const evicted: string[] = [];
  workThrough(queue, ({ pod }) => !recorded.evictionRefused?.includes(pod.name) && evicted.push(pod.name) > 0);
  const candidates = queue.map(({ pod, priority: { scaleUp, breach, resourceDiff } }) => ({
    name: pod.name,
    scaleUp,
    outsideRecommendedRange: breach !== null,
    resourceDiff,
  }));
  deepStrictEqual({ candidates, evicted }, recorded.expected);
}
