import type { AppHealth } from '../../engine/cluster/evidence';
import type { OverloadEvidence } from '../../engine/kubelet/evidence';
import type { Bottleneck } from '../../engine/traffic/bottleneck';
import { KINDS } from '../../kube/kinds';
import { patchPodSpec } from '../../scenario/pod-patch';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy } from '../explanation';
import { formatNumber } from '../format';
import { hold, note } from './parts';

type Words = Pick<Catalog, 'world' | 'common'>;

const SHORT_CONNECTION_SECONDS = 30;

function aboutMorePods(app: string, { limit, where, morePodsHelp }: Bottleneck, t: Words): string[] {
  const words = t.world.calls;
  if (morePodsHelp) return [];
  if (limit === 'sticky' && where === 'self') return [words.podsHelpLate(app)];
  return [words.podsCannotHelp(app)];
}

/** What the bottleneck is, whether retries feed it, and whether more pods of `app` are no use. */
export function describeBottleneck(app: string, bottleneck: Bottleneck, t: Words): string {
  const words = t.world.calls;
  const { limit, name, retryStorm } = bottleneck;
  return t.common.sentences([
    words.bottleneck(words.limits[limit](name)),
    ...(retryStorm ? [words.storm(name)] : []),
    ...aboutMorePods(app, bottleneck, t),
  ]);
}

export function bottleneckRemedies(app: string, { limit, name, morePodsHelp }: Bottleneck, t: Words): Remedy[] {
  const words = t.world.calls.remedies;
  switch (limit) {
    case 'noPods':
    case 'lostNode':
    case 'nodeCpu':
      return [];
    case 'cpu':
      return [{ text: words.addPods(name) }];
    case 'maxCpu':
      return [{ text: words.addPodsNotCpu(name) }];
    case 'concurrency':
      return [{ text: words.raiseConcurrency(name) }];
    case 'sticky': {
      const changes = [{ app: { name, connectionAge: `${SHORT_CONNECTION_SECONDS}s` } }];
      return [{ text: words.reconnect(name, SHORT_CONNECTION_SECONDS), changes }];
    }
    case 'maxRps':
      return [{ text: words.relieve(name) }];
    case 'maxConnections':
      return [{ text: words.fewerConnections(name) }];
    case 'slow':
      return [{ text: words.speedUp(name) }, ...(morePodsHelp ? [{ text: words.raiseConcurrency(app) }] : [])];
    case 'timeout':
      return [{ text: words.allowTime(name) }];
    case 'missing':
      return [{ text: words.restore(name) }];
  }
}

export function explainBottleneck(
  health: AppHealth,
  limited: NonNullable<AppHealth['limited']>,
  t: Catalog,
): Explanation {
  const { app, offered, served, backlog, readyPods, replicas, autoscaled } = health;
  const { limit, where, name, retryStorm, withoutRetries, isCaller, connectionSeconds } = limited;
  const words = t.world.calls;
  const cause = words.limits[limit](name);
  const isRefused = limit === 'maxConnections' || limit === 'missing' || limit === 'noPods';
  const lead =
    where === 'self' ? [] : [words[isRefused ? 'failsWith' : limit === 'slow' ? 'mostlyWaits' : 'waitsFor'](app, name)];
  const [servedText, offeredText] = [formatNumber(served), formatNumber(offered)];
  const isShort = served < offered && servedText !== offeredText;
  const pods = limit === 'maxConnections' && isCaller ? [words.podsHarm(app)] : aboutMorePods(app, limited, t);
  const stop = {
    text: words.remedies.stopRetries(withoutRetries.map((each) => each.name)),
    changes: withoutRetries.map((patch) => ({ app: patch })),
  };
  const reconnectsSoon = limit === 'sticky' && connectionSeconds <= SHORT_CONNECTION_SECONDS;
  return {
    title: t.world.app.title(app, readyPods, replicas),
    sentence: t.common.sentences([
      ...lead,
      isShort ? words.short(app, servedText, offeredText, cause) : words.slowed(app, cause),
    ]),
    steps: [
      ...(retryStorm ? [hold(words.storm(name))] : []),
      ...pods.map((text) => hold(text)),
      ...(limit === 'sticky' && where === 'self' && autoscaled ? [note(words.average)] : []),
      ...(backlog ? [note(t.world.app.backlog(formatNumber(Math.round(backlog))))] : []),
    ],
    remedies: [
      ...(stop.changes.length > 0 ? [stop] : []),
      ...(reconnectsSoon ? [] : bottleneckRemedies(app, limited, t)),
    ],
  };
}

export function explainOverload(evidence: OverloadEvidence, t: Catalog): Explanation {
  const { target, pod, container, probe, timeoutSeconds, failureThreshold, longestWaitSeconds } = evidence;
  const words = t.world.calls.overload;
  const name = words.probes[probe];
  const longer = Math.floor(longestWaitSeconds) + 1;
  const text = words.raiseTimeout(name, longer);
  const changes = [patchPodSpec(target, { containers: [{ name: container, [probe]: { timeoutSeconds: longer } }] })];
  return {
    title: words.title(target.app, name),
    sentence: words.sentence(pod, name, timeoutSeconds, failureThreshold),
    steps: [hold(words[probe])],
    // Only these replace a pod that is not Ready when their template changes.
    remedies: [KINDS[target.kind].hashLabel === undefined ? { text } : { text, changes }],
  };
}
