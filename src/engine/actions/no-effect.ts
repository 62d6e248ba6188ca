import type { Manifest } from '../../kube/kinds';
import { isScalable, keyOfManifest, manifestKey, qualifiedName } from '../../kube/manifests';
import { applyMergePatch } from '../../kube/schema/merge-patch';
import { fieldsAt, isSame, ownField } from '../../kube/schema/plain-data';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import type { NodeTarget } from '../../scenario/action-body';
import { tagChange, type Change, type Changes } from '../../scenario/actions';
import type { Node, World } from '../cluster/world';
import { isConstantFrom, rateAt } from '../traffic/load';

const isIn = (value: object | undefined, patch: object): boolean =>
  value !== undefined && isSame(applyMergePatch(value, patch), value);

function holdsForNodes(world: World, { node, pool }: NodeTarget, holds: (node: Node) => boolean): boolean {
  const nodes = node === undefined ? [...(world.pools.get(pool ?? '')?.nodes ?? [])] : [world.nodes.get(node)];
  return nodes.length > 0 && nodes.every((each) => each !== undefined && holds(each));
}

const hasLabel = (labels: Labels | undefined, { key, value = '', remove }: Changes['label' | 'annotate']): boolean =>
  ownField(labels ?? {}, key) === (remove ? undefined : value);

function hasTaint(
  taints: readonly Taint[] | undefined,
  { key, value = '', effect, remove }: Changes['taint'],
): boolean {
  const named = (taints ?? []).filter((taint) => taint.key === key);
  if (remove) return !named.some((taint) => taint.effect === (effect ?? taint.effect));
  return named.some((taint) => taint.effect === (effect ?? 'NoSchedule') && (taint.value ?? '') === value);
}

/** Applying a manifest again still sets its replica count, and recreates a bare pod. */
function keepsPods(world: World, manifest: Manifest): boolean {
  if (!isScalable(manifest)) return manifest.kind !== 'Pod';
  const { replicas } = manifest.spec;
  return replicas === undefined || replicas === world.workloads.get(qualifiedName(manifest.metadata))?.replicas;
}

/** Whether the change matches the current state. False if its target is absent, since that is refused. */
export function hasNoEffect(world: World, change: Change): boolean {
  const { kind, body } = tagChange(change);
  switch (kind) {
    case 'load': {
      const plan = world.workloads.get(body.app)?.traffic.plan;
      return plan !== undefined && isConstantFrom(plan, world.time) && rateAt(plan, world.time) === body.to;
    }
    case 'scale':
      return world.workloads.get(body.app)?.replicas === body.replicas;
    case 'app': {
      const { name, ...patch } = body;
      return patch.load === undefined && isIn(world.appSpecs.get(name), patch);
    }
    case 'backend': {
      const { name, ...patch } = body;
      return isIn(world.backends.get(name), patch);
    }
    case 'pool':
      return body.nodes === undefined && isIn(world.pools.get(body.name)?.spec, body);
    case 'cluster':
      return isIn(world.settings, body);
    case 'apply':
      return isSame(world.manifests.get(keyOfManifest(body)), body) && keepsPods(world, body);
    case 'patch': {
      const manifest = world.manifests.get(manifestKey(body.kind, body));
      if (!manifest || !isIn(manifest, body.patch)) return false;
      return (isScalable(manifest) && !('replicas' in fieldsAt(body.patch, 'spec'))) || keepsPods(world, manifest);
    }
    case 'cordon':
    case 'uncordon':
      return holdsForNodes(
        world,
        body,
        ({ unschedulable, trouble }) => trouble === null && unschedulable === (kind === 'cordon'),
      );
    case 'taint':
    case 'label': {
      const holds = (marks: { labels?: Labels; taints?: readonly Taint[] }): boolean =>
        kind === 'taint' ? hasTaint(marks.taints, body) : hasLabel(marks.labels, body);
      const pool = world.pools.get(body.pool ?? '');
      return pool ? holds(pool.spec) : holdsForNodes(world, body, holds);
    }
    case 'annotate':
      return holdsForNodes(world, body, ({ annotations }) => hasLabel(annotations, body));
    default:
      return false;
  }
}
