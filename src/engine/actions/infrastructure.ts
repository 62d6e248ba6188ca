import { resolveRules } from '../../gke/rules';
import { applyMergePatch } from '../../kube/schema/merge-patch';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import type { Changes } from '../../scenario/actions';
import { priceRegionOf, withDefaultSettings, type PoolSpec } from '../../scenario/cluster-spec';
import { checkClusterSettings, checkPool } from '../../scenario/validate';
import { shapeOf } from '../api/pod-shapes';
import { planPreemption, priceNode } from '../cloud/instances';
import { createPool, updatePool } from '../cloud/pools';
import { replaceOutdatedNodes, startUpgrade } from '../cloud/upgrade';
import { noteConfigChange } from '../cluster/config';
import { refreshNode } from '../cluster/nodes';
import { reshapePod } from '../cluster/pods';
import type { World } from '../cluster/world';
import { installSystemPods } from '../controllers/system';
import { absent, onNodes, type ActionResult } from './result';

/** A pool has limits per zone or in total, so a maximum of the other kind replaces both of its earlier limits. */
function autoscalingBefore(
  present: PoolSpec['autoscaling'],
  patch: Changes['pool']['autoscaling'],
): PoolSpec['autoscaling'] {
  const otherMaximum = present?.totalMaxNodes === undefined ? patch?.totalMaxNodes : patch?.maxNodes;
  return present && typeof otherMaximum === 'number' ? { locationPolicy: present.locationPolicy } : present;
}

function updateRegion(world: World): void {
  const region = priceRegionOf(world.settings, world.pools.values().next().value?.spec);
  if (region === world.bill.region) return;
  Object.assign(world.bill, { region, unpriced: [] });
  for (const node of world.nodes.values()) priceNode(world, node);
}

function changesStrategy(present: PoolSpec | undefined, { upgradeSettings }: Changes['pool']): boolean {
  const strategy = upgradeSettings?.strategy;
  return strategy !== undefined && (strategy ?? 'SURGE') !== (present?.upgradeSettings?.strategy ?? 'SURGE');
}

export function changePool(world: World, patch: Changes['pool']): ActionResult {
  const pool = world.pools.get(patch.name);
  // Sizes by zone mean "resize", so the earlier ones are not merged in.
  const before = {
    ...pool?.spec,
    ...((patch.nodes !== undefined || typeof pool?.spec.nodes === 'object') && { nodes: undefined }),
    initialNodes: undefined,
    autoscaling: autoscalingBefore(pool?.spec.autoscaling, patch.autoscaling),
    ...(patch.spot !== undefined && !patch.spot && { preemptible: undefined, preemptionRate: undefined }),
    // Each strategy has settings of its own.
    ...(changesStrategy(pool?.spec, patch) && { upgradeSettings: undefined }),
  };
  const spec = checkPool(applyMergePatch(before, patch));
  if (!spec.ok) return { cause: 'invalid', problems: spec.problems };
  if (pool) {
    updatePool(world, pool, spec.value, patch.nodes !== undefined);
    replaceOutdatedNodes(world, pool);
  } else createPool(world, spec.value);
  updateRegion(world);
  return null;
}

export function changeCluster(world: World, patch: Changes['cluster']): ActionResult {
  const settings = checkClusterSettings(applyMergePatch(world.settings, patch));
  if (!settings.ok) return { cause: 'invalid', problems: settings.problems };
  const { systemPodSet } = world.rules;
  world.settings = Object.freeze(withDefaultSettings(settings.value));
  world.rules = Object.freeze(resolveRules(world.settings.rules, world.settings.parameters));
  if (world.rules.systemPodSet !== systemPodSet) installSystemPods(world);
  updateRegion(world);
  for (const node of world.nodes.values()) planPreemption(world, node);
  noteConfigChange(world);
  return null;
}

export function upgradePools(world: World, { pool: name }: Changes['upgrade']): ActionResult {
  const pools = [...world.pools.values()].filter((pool) => pool.name === (name ?? pool.name));
  if (pools.length === 0) return absent('NodePool', name);
  const busy = pools.find(({ upgrade }) => upgrade);
  if (busy) return { cause: 'upgrading', pool: busy.name };
  startUpgrade(world, pools);
  return null;
}

export function changeTaint(world: World, { pool, node, key, value, effect, remove }: Changes['taint']): ActionResult {
  const taint: Taint = { key, ...(value !== undefined && { value }), effect: effect ?? 'NoSchedule' };
  const isReplaced = (other: Taint): boolean =>
    other.key === key && ((remove && !effect) || other.effect === taint.effect);
  const edit = (taints: readonly Taint[] = []): Taint[] => [
    ...taints.filter((other) => !isReplaced(other)),
    ...(remove ? [] : [taint]),
  ];
  if (pool === undefined) {
    return onNodes(world, { node }, (each) => {
      each.ownTaints = edit(each.ownTaints);
      if (remove) each.liftedTaints = [...each.liftedTaints, ...(each.pool.spec.taints ?? []).filter(isReplaced)];
      refreshNode(world, each);
    });
  }
  const target = world.pools.get(pool);
  if (!target) return absent('NodePool', pool);
  updatePool(world, target, { ...target.spec, taints: edit(target.spec.taints) }, false);
  return null;
}

function editLabels(labels: Labels | undefined, { key, value = '', remove }: Changes['label' | 'annotate']): Labels {
  const others = Object.entries(labels ?? {}).filter(([other]) => other !== key);
  return Object.fromEntries(remove ? others : [...others, [key, value]]);
}

export function changeLabel(world: World, change: Changes['label']): ActionResult {
  if (change.pool === undefined) {
    return onNodes(world, change, (node) => {
      node.ownLabels = editLabels(node.ownLabels, change);
      if (change.remove) node.liftedLabels = [...node.liftedLabels, change.key];
      refreshNode(world, node);
    });
  }
  const pool = world.pools.get(change.pool);
  if (!pool) return absent('NodePool', change.pool);
  updatePool(world, pool, { ...pool.spec, labels: editLabels(pool.spec.labels, change) }, false);
  return null;
}

export function changeAnnotation(world: World, change: Changes['annotate']): ActionResult {
  if (change.pod === undefined) {
    return onNodes(world, change, (node) => {
      node.annotations = editLabels(node.annotations, change);
      refreshNode(world, node);
    });
  }
  const pod = world.pods.get(change.pod);
  if (!pod) return absent('Pod', change.pod);
  reshapePod(
    world,
    pod,
    shapeOf(pod.workload, pod.revision, pod.shape.spec, editLabels(pod.shape.annotations, change), pod.shape.volumes),
  );
  return null;
}
