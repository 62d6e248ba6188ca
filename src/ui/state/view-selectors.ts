import { groupBy } from '../../kube/group-by';
import type { Subject } from '../../engine/history/decision';
import type { ClusterView, NodeView, PodView, WorkloadView } from '../../engine/views/views';
import type { Scenario } from '../../scenario/scenario';
import type { CoreCatalog } from '../../text/english-core';
import type { PlaygroundState } from './store';

const NO_NODES: NodeView[] = [];
const nodesByView = new WeakMap<ClusterView, Map<string, NodeView[]>>();
const podByView = new WeakMap<ClusterView, PodView | undefined>();

const bySlot = (nodes: NodeView[]): NodeView[] => nodes.toSorted((first, second) => first.slot - second.slot);

/** The pool's nodes in the view, in slot order. Grouped once per frame. */
export function nodesOf(view: ClusterView | null, pool: string): NodeView[] {
  if (!view) return NO_NODES;
  const byPool = nodesByView.get(view) ?? groupBy(bySlot(view.nodes), (node) => node.pool);
  nodesByView.set(view, byPool);
  return byPool.get(pool) ?? NO_NODES;
}

export const workloadOf = (view: ClusterView | null, app: string | null): WorkloadView | undefined =>
  view?.workloads.find((workload) => workload.app === app);

/** Cached per frame. */
function podOf(view: ClusterView, name: string): PodView | undefined {
  const known = podByView.get(view);
  if (known?.name === name) return known;
  const isIt = (pod: PodView): boolean => pod.name === name;
  const pod = view.pendingPods.find(isIt) ?? view.nodes.find((node) => node.pods?.some(isIt))?.pods?.find(isIt);
  podByView.set(view, pod);
  return pod;
}

/** The app that is selected, itself or through one of its pods. */
export function selectedApp({ view, selection }: PlaygroundState): string | null {
  if (selection?.kind === 'workload') return selection.name;
  return selection?.kind === 'pod' && view ? (podOf(view, selection.name)?.app ?? null) : null;
}

/** The app whose load the scenario changes first, or else the first that it scales. */
export function leadingApp({ timeline }: Scenario): string | null {
  const loaded = timeline.find((action) => 'load' in action && action.by !== 'user');
  if (loaded && 'load' in loaded) return loaded.load.app;
  const scaled = timeline.find((action) => 'scale' in action && action.by !== 'user');
  return scaled && 'scale' in scaled ? scaled.scale.app : null;
}

export const selectedName = ({ selection }: PlaygroundState, kind: Subject['kind']): string | null =>
  selection?.kind === kind ? selection.name : null;

/** Whether it is the selected node, or the selected pod's. */
export const holdsSelection = ({ name, pods }: NodeView, state: PlaygroundState): boolean =>
  name === selectedName(state, 'node') || (pods ?? []).some((pod) => pod.name === selectedName(state, 'pod'));

export const isSameSubject = (first: Subject | null, second: Subject | null): boolean =>
  first?.kind === second?.kind && first?.name === second?.name;

const POOL_SERIES = 'nodes/';

/** Every pool that the run has had, deleted ones included. */
export const poolsOfRun = ({ series }: PlaygroundState): string[] =>
  Object.keys(series).flatMap((name) => (name.startsWith(POOL_SERIES) ? [name.slice(POOL_SERIES.length)] : []));

/** Above this speed a pod's whole start-up passes within one animation. */
const FASTEST_ANIMATED_SPEED = 120;

/** Whether the speed is too high to follow single pods. */
export const isFastForwarding = ({ playing, speed, seekingTo }: PlaygroundState): boolean =>
  seekingTo !== null || (playing && (speed === 'max' || speed > FASTEST_ANIMATED_SPEED));

/** Fast-forwarding that goes on, unlike a jump. */
export const isPlayingFast = (state: PlaygroundState): boolean => state.playing && isFastForwarding(state);

/** Whether nearly everything changed at once, so that animating would be costly and useless. */
export const isAbrupt = (state: PlaygroundState): boolean => state.jumped || isFastForwarding(state);

/** The workload or pool that a subject is or belongs to. Matched by name, since the pod or node may be gone. */
export function ownerOf(subject: Subject, apps: string[], pools: string[]): Subject | null {
  const { kind, name } = subject;
  if (kind !== 'pod' && kind !== 'node') return subject;
  const owner = longest((kind === 'pod' ? apps : pools).filter((parent) => `${name}-`.startsWith(`${parent}-`)));
  return owner === undefined ? null : { kind: kind === 'pod' ? 'workload' : 'pool', name: owner };
}

/** A custom metric's name can be wider than a card, and would hide its figures. */
export const metricLabel = (name: string, t: CoreCatalog): string => {
  if (name === 'cpu' || name === 'memory') return t.stage.graph.resources[name];
  return name.length > LONGEST_METRIC_NAME ? t.stage.graph.workload.customMetric : name;
};

/** Of `web` and `web-api`, the pod `web-api-x7k2p` belongs to the longer. */
const longest = (names: string[]): string | undefined => names.toSorted((one, other) => other.length - one.length)[0];

const LONGEST_METRIC_NAME = 8;
