import type { ConfigView } from '../engine/views/views';
import { isWorkload, keyOfManifest, manifestKey, qualifiedName, type Manifest } from '../kube/manifests';
import { DEFAULT_NAMESPACE, LABEL } from '../kube/well-known';
import { tagChange, type Change, type Changes, type NodeTarget, type TaggedChange } from '../scenario/actions';
import type { PoolSpec } from '../scenario/cluster-spec';
import { immutableChanges } from '../scenario/export/immutable';
import { applyMergePatch } from '../scenario/merge-patch';
import { gcloudCluster, gcloudDeletePool, gcloudPool } from './gcloud';
import { quote } from './quote';

// The page imports this file, so it must stay free of the engine and of the YAML library.

/** `web`, or `web -n shop`. */
function named(qualified: string, namespace?: string): string[] {
  const [name = '', prefix = namespace] = qualified.split('/').reverse();
  return prefix === undefined || prefix === DEFAULT_NAMESPACE ? [name] : [name, '-n', prefix];
}

const nodes = ({ pool, node = '' }: NodeTarget): string[] =>
  pool === undefined ? [node] : ['-l', `${LABEL.nodePool}=${pool}`];

function assignment({ key, value = '', remove }: Pick<Changes['label'], 'key' | 'value' | 'remove'>): string[] {
  return remove ? [`${key}-`] : [`${key}=${value}`, '--overwrite'];
}

function taintArgument({ key, value, effect, remove }: Changes['taint']): string[] {
  if (remove) return [`${key}${effect ? `:${effect}` : ''}-`];
  return [`${key}${value ? `=${value}` : ''}:${effect ?? 'NoSchedule'}`, '--overwrite'];
}

/** Custom resources have no strategic merge. */
const CUSTOM_KINDS = new Set(['VerticalPodAutoscaler', 'MultidimPodAutoscaler', 'ScaledObject']);

function kubectlWords({ kind, body }: TaggedChange, kindOf: (app: string) => string): string[] | null {
  switch (kind) {
    case 'scale':
      return ['scale', kindOf(body.app), ...named(body.app), `--replicas=${body.replicas}`];
    case 'restart':
      return ['rollout', 'restart', kindOf(body.app), ...named(body.app)];
    case 'taint':
      return ['taint', 'nodes', ...nodes(body), ...taintArgument(body)];
    case 'label':
      return ['label', 'nodes', ...nodes(body), ...assignment(body)];
    case 'annotate':
      return ['annotate', ...(body.pod ? ['pod', ...named(body.pod)] : ['node', body.node ?? '']), ...assignment(body)];
    case 'cordon':
    case 'uncordon':
      return [kind, ...nodes(body)];
    case 'drain':
      return ['drain', ...nodes(body), '--ignore-daemonsets', '--delete-emptydir-data', '--force'];
    case 'patch': {
      const type = CUSTOM_KINDS.has(body.kind) ? ['--type=merge'] : [];
      return [
        'patch',
        body.kind.toLowerCase(),
        ...named(body.name, body.namespace),
        ...type,
        '-p',
        JSON.stringify(body.patch),
      ];
    }
    case 'delete':
      return ['delete', body.kind.toLowerCase(), ...named(body.name, body.namespace)];
    case 'killPod':
      return body.pod ? ['delete', 'pod', ...named(body.pod)] : null;
    default:
      return null;
  }
}

/** kubectl reaches only the nodes that exist, so a pool's own taints and labels are gcloud's to set. */
function poolEdit({ kind, body }: TaggedChange, pools: readonly PoolSpec[]): Changes['pool'] | null {
  if (kind !== 'taint' && kind !== 'label') return null;
  const pool = pools.find(({ name }) => name === body.pool);
  if (!pool) return null;
  if (kind === 'label') return { name: pool.name, labels: { [body.key]: body.remove ? null : (body.value ?? '') } };
  const { key, value, remove, effect = remove ? undefined : 'NoSchedule' } = body;
  const others = (pool.taints ?? []).filter((taint) => taint.key !== key || taint.effect !== (effect ?? taint.effect));
  return { name: pool.name, taints: remove || !effect ? others : [...others, { key, value, effect }] };
}

function isRefused({ kind, patch, ...target }: Changes['patch'], manifests: readonly Manifest[]): boolean {
  const before = manifests.find((each) => keyOfManifest(each) === manifestKey(kind, target));
  return before !== undefined && immutableChanges(before, applyMergePatch(before, patch) as Manifest).length > 0;
}

/**
 * The command that does the same to a real cluster, or null for what merely happens to one, such as load and faults.
 * `config` is the configuration before the change; without it, every app is taken for a Deployment.
 */
export function equivalentCommand(
  change: Change,
  config?: Partial<Pick<ConfigView, 'manifests' | 'pools' | 'settings'>> | null,
): string | null {
  const { manifests = [], pools = [], settings } = config ?? {};
  const tagged = tagChange(change);
  const { kind, body } = tagged;
  // JSON is YAML, no line of it can be `EOF`, and the quotes keep the shell from expanding anything.
  if (kind === 'apply') return `kubectl apply -f - <<'EOF'\n${JSON.stringify(body, null, 2)}\nEOF`;
  if (kind === 'cluster') return gcloudCluster(body, settings);
  if (kind === 'delete' && body.kind === 'NodePool') return gcloudDeletePool(body.name);
  if (kind === 'patch' && isRefused(body, manifests)) return null;
  const edit = kind === 'pool' ? body : poolEdit(tagged, pools);
  if (edit)
    return gcloudPool(
      edit,
      pools.find(({ name }) => name === edit.name),
    );
  const kindOf = (app: string): string =>
    manifests.find((each) => isWorkload(each) && qualifiedName(each.metadata) === app)?.kind.toLowerCase() ??
    'deployment';
  const words = kubectlWords(tagged, kindOf);
  return words && ['kubectl', ...words].map(quote).join(' ');
}
