import { toTimestamp } from '../../engine/cluster/clock';
import type { World } from '../../engine/cluster/world';
import type { KubeEvent } from '../../engine/history/history';
import { HOUR } from '../../kube/duration';
import { API_VERSIONS } from '../../kube/manifests';
import { DEFAULT_NAMESPACE } from '../../kube/well-known';
import { formatAge } from '../layout';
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

const KINDS = [...Object.keys(API_VERSIONS), 'Node', 'ReplicaSet', 'ConfigMap'];

export function involvedObject({ object, namespace }: KubeEvent): { kind: string; name: string; namespace?: string } {
  const [kind = '', name = ''] = object.split('/');
  return { kind: KINDS.find((known) => known.toLowerCase() === kind) ?? kind, name, namespace };
}

export const events = defineResource<[index: number, event: EventSeries]>({
  kind: 'Event',
  apiVersion: 'v1',
  plural: 'events',
  short: 'ev',
  namespaced: true,
  sources: (world) => recentEvents(world).entries(),
  // Named so that they list in the order they happened.
  identify: ([index, event]) => ({
    name: `${String(index).padStart(6, '0')}.${involvedObject(event).name}`,
    namespace: event.namespace ?? DEFAULT_NAMESPACE,
    createdAt: event.firstTime,
  }),
  body: ([, event]) => {
    const { type, reason, message, count, firstTime, time } = event;
    const times = { firstTimestamp: toTimestamp(firstTime), lastTimestamp: toTimestamp(time) };
    return { type, reason, message, count, involvedObject: involvedObject(event), ...times };
  },
  columns: [
    ['LAST SEEN', ([, event], world) => formatAge(world.time - event.time)],
    ['TYPE', ([, { type }]) => type],
    ['REASON', ([, { reason }]) => reason],
    ['OBJECT', ([, { object }]) => object],
    ['MESSAGE', ([, { message }]) => message],
  ],
});
