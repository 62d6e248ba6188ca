import { SYSTEM_NAMESPACE } from '../../../kube/well-known';
import type { CaNode } from '../../ca/host';
import type { PlaceablePod } from '../../cluster/placement';
import { podEvent } from '../../cluster/pods';
import type { World } from '../../cluster/world';
import { recordEvent, type KubeEvent } from '../../history/history';
import { livePod } from '../host';

/** Like a real cluster's event limiter, this stops a large batch from displacing all other events. */
const MAX_POD_EVENTS = 25;

type Text = [type: KubeEvent['type'], reason: string, message: string];

/** An event about the autoscaler itself. */
export function statusEvent(world: World, ...[type, reason, message]: Text): void {
  recordEvent(world, {
    type,
    reason,
    object: 'configmap/cluster-autoscaler-status',
    namespace: SYSTEM_NAMESPACE,
    message,
  });
}

export function nodeEvent(world: World, { name }: CaNode, ...[type, reason, message]: Text): void {
  recordEvent(world, { type, reason, object: `node/${name}`, message });
}

export function podEvents(world: World, pods: readonly PlaceablePod[], ...text: Text): void {
  for (const pod of pods.slice(0, MAX_POD_EVENTS)) {
    const live = livePod(world, pod);
    if (live) recordEvent(world, podEvent(live, ...text));
  }
}
