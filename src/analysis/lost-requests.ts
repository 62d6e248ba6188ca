import type { Workload, World } from '../engine/cluster/world';
import { viewHpa } from '../engine/hpa/report';
import { failedUnderLoad } from '../engine/kubelet/overload-probes';
import { findOtherBottleneck, type Bottleneck } from '../engine/traffic/bottleneck';
import { isRetried } from '../engine/traffic/retry-storm';
import { projectQueue } from '../engine/traffic/serving';
import { overStretches, type Watcher } from './watch';

export type LossCause =
  | 'notPods'
  | 'overloadedProbes'
  | 'nodeLost'
  | 'crashing'
  | 'nodeBoot'
  | 'noRoom'
  | 'podStart'
  | 'podsRefused'
  | 'hpaAtMax'
  | 'hpaBehind'
  | 'noHpa';

export interface LostRequests {
  kind: 'lostRequests';
  app: string;
  /** What the app was waiting for while the requests failed. */
  cause: LossCause;
  /** Present if the limit was one of calls, caps or connections. */
  bottleneck?: Bottleneck;
  requests: number;
  /** Some of them were retries, so fewer users saw a failure. */
  countsRetries?: true;
  seconds: number;
  /** When the failure rate was highest, and the replica count then. */
  time: number;
  replicas: number;
}

/** The first obstacle between a scaling decision and a serving pod. */
function causeOf(world: World, workload: Workload, bottleneck: Bottleneck | null): LossCause {
  if (bottleneck && !bottleneck.morePodsHelp) return 'notPods';
  const pods = [...workload.pods].filter(({ deletedAt }) => deletedAt === null);
  if (pods.some(({ ready, node }) => ready && node?.trouble === 'down')) return 'nodeLost';
  if (pods.some((pod) => failedUnderLoad(pod))) return 'overloadedProbes';
  if (pods.some(({ ready, lastTermination }) => !ready && lastTermination !== null)) return 'crashing';
  if (pods.some(({ node }) => !node)) {
    return [...world.nodes.values()].some(({ state }) => state === 'booting') ? 'nodeBoot' : 'noRoom';
  }
  if (pods.some(({ ready }) => !ready)) return 'podStart';
  if (workload.creationRefused) return 'podsRefused';
  const hpa = viewHpa(world, workload);
  if (!hpa) return 'noHpa';
  return workload.replicas >= hpa.maxReplicas ? 'hpaAtMax' : 'hpaBehind';
}

/** A request that queues and is then answered has not failed. */
export const failedSoFar = (world: World, { traffic }: Workload): number =>
  traffic.failed + projectQueue(world, traffic).failed;

/** Attributes each failed request to what its app was waiting for in that second. */
export function trackLostRequests(world: World): Watcher<LostRequests[]> {
  const losses = new Map<string, { loss: LostRequests; worstRate: number }>();
  const observe = overStretches(
    world,
    () =>
      [...world.workloads.values()]
        .filter(({ traffic }) => !traffic.behavior.queue && traffic.served < traffic.offered)
        .map((workload) => ({ workload, bottleneck: findOtherBottleneck(workload, 0) }))
        .map(({ workload, bottleneck }) => ({
          workload,
          bottleneck,
          replicas: workload.replicas,
          cause: causeOf(world, workload, bottleneck),
          hasRetries: workload.traffic.service !== null && isRetried(workload.traffic.service),
          failedBefore: failedSoFar(world, workload),
        })),
    (shortfalls, seconds, time) => {
      for (const { workload, bottleneck, replicas, cause, hasRetries, failedBefore } of shortfalls) {
        const requests = failedSoFar(world, workload) - failedBefore;
        if (requests <= 0) continue;
        const { app } = workload;
        const key = [cause, app, bottleneck?.limit, bottleneck?.name, bottleneck?.retryStorm].join(' ');
        const entry = losses.get(key) ?? {
          loss: {
            kind: 'lostRequests',
            app,
            cause,
            ...(bottleneck && { bottleneck }),
            requests: 0,
            seconds: 0,
            time,
            replicas,
          },
          worstRate: 0,
        };
        losses.set(key, entry);
        entry.loss.requests += requests;
        if (hasRetries) entry.loss.countsRetries = true;
        entry.loss.seconds += seconds;
        const rate = Math.ceil(requests / seconds);
        if (rate <= entry.worstRate) continue;
        entry.worstRate = rate;
        Object.assign(entry.loss, { time, replicas });
      }
    },
  );
  const read = (): LostRequests[] => {
    observe();
    return [...losses.values()]
      .map(({ loss }) => ({ ...loss, requests: Math.round(loss.requests) }))
      .filter(({ requests }) => requests > 0)
      .toSorted((first, second) => second.requests - first.requests);
  };
  return { observe, read };
}
