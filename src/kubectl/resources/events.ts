import { toTimestamp } from '../../engine/base/clock';
import type { World } from '../../engine/cluster/world';
import type { KubeEvent } from '../../engine/history/history';
import { HOUR } from '../../kube/duration';
import { DEFAULT_NAMESPACE } from '../../kube/well-known';
import { formatAge } from '../printers';
import { kindNamed, objectReference, type ObjectName } from './references';
import { defineResource, type Item } from './resource';

/** Repeats of an event, as the API server folds them. `time` is the latest. */
export interface EventSeries extends KubeEvent {
  firstTime: number;
  count: number;
}

/** Those of the last hour, which is how long a cluster keeps them, in the order last seen. */
export function recentEvents({ history, time }: World): EventSeries[] {
  const series = new Map<string, EventSeries>();
  for (const event of history.events) {
    if (event.time < time - HOUR) continue;
    const key = [event.namespace, event.object, event.reason, event.message].join('\n');
    const { firstTime = event.time, count = 0 } = series.get(key) ?? {};
    series.delete(key);
    series.set(key, { ...event, firstTime, count: count + 1 });
  }
  return [...series.values()];
}

export const concerns = (event: KubeEvent, { resource, name, namespace }: Item): boolean =>
  event.object === `${resource.kind.toLowerCase()}/${name}` && event.namespace === namespace;

/** `20s`, or `20s (x3 over 5m)`. */
export function formatSeen({ time, firstTime, count }: EventSeries, now: number): string {
  return `${formatAge(now - time)}${count > 1 ? ` (x${count} over ${formatAge(now - firstTime)})` : ''}`;
}

export function involvedObject({ object, namespace }: KubeEvent): ObjectName {
  const [kind = '', name = ''] = object.split('/');
  return { kind: kindNamed(kind), name, namespace };
}

/** The source components of pod and node events, other than the cluster autoscaler. */
const SOURCES_BY_REASON = new Map([
  ['FailedScheduling', 'default-scheduler'],
  ['Preempted', 'default-scheduler'],
  ['TaintManagerEviction', 'taint-eviction-controller'],
  ['NodeNotReady', 'node-controller'],
  ['NodeReady', 'kubelet'],
  ['Evicted', 'kubelet'],
  ['OOMKilled', 'kubelet'],
  ['Unhealthy', 'kubelet'],
  ['BackOff', 'kubelet'],
  ['Killing', 'kubelet'],
  ['NodeHasInsufficientMemory', 'kubelet'],
  ['NodeHasSufficientMemory', 'kubelet'],
  ['EvictedByVPA', 'vpa-updater'],
  ['InPlaceResizedByVPA', 'vpa-updater'],
]);

const SOURCES_BY_KIND = new Map([
  ['Pod', 'cluster-autoscaler'],
  ['Node', 'cluster-autoscaler'],
  ['ConfigMap', 'cluster-autoscaler'],
  ['HorizontalPodAutoscaler', 'horizontal-pod-autoscaler'],
  ['ScaledObject', 'keda-operator'],
]);

/** The component that reports such an event on a real cluster. */
export function sourceOf(event: KubeEvent): string {
  const { kind } = involvedObject(event);
  const known =
    event.reason === 'FailedCreate' ? undefined : (SOURCES_BY_REASON.get(event.reason) ?? SOURCES_BY_KIND.get(kind));
  return known ?? `${kind.toLowerCase()}-controller`;
}

/** Named so that they list in the order they happened. */
const nameOf = ([index, event]: [number, EventSeries]): string =>
  `${String(index).padStart(6, '0')}.${involvedObject(event).name}`;

export const events = defineResource<[index: number, event: EventSeries]>({
  kind: 'Event',
  apiVersion: 'v1',
  plural: 'events',
  short: 'ev',
  namespaced: true,
  sources: (world) => recentEvents(world).entries(),
  identify: ([index, event]) => ({
    name: nameOf([index, event]),
    namespace: event.namespace ?? DEFAULT_NAMESPACE,
    createdAt: event.firstTime,
  }),
  body: ([, event], world) => {
    const { type, reason, message, count, firstTime, time } = event;
    const times = { firstTimestamp: toTimestamp(world, firstTime), lastTimestamp: toTimestamp(world, time) };
    const source = { component: sourceOf(event) };
    return { type, reason, message, count, source, involvedObject: objectReference(involvedObject(event)), ...times };
  },
  columns: [
    ['LAST SEEN', ([, event], world) => formatAge(world.time - event.time)],
    ['TYPE', ([, { type }]) => type],
    ['REASON', ([, { reason }]) => reason],
    ['OBJECT', ([, { object }]) => object],
    ['SUBOBJECT', () => '', 'wide'],
    ['SOURCE', ([, event]) => sourceOf(event), 'wide'],
    ['MESSAGE', ([, { message }]) => message],
  ],
  wideColumns: [
    ['FIRST SEEN', ([, event], world) => formatAge(world.time - event.firstTime)],
    ['COUNT', ([, { count }]) => count],
    ['NAME', nameOf],
  ],
});
