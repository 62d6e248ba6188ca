import type { ConfigView } from '../engine/views/views';
import type { Manifest } from '../kube/kinds';
import {
  isWorkload,
  keyOfManifest,
  manifestKey,
  podTemplateOf,
  qualifiedName,
  type WorkloadManifest,
} from '../kube/manifests';
import { applyMergePatch } from '../kube/schema/merge-patch';
import { formatSelector } from '../kube/selectors';
import { rolloutVerbOf } from '../kube/update-hold';
import { DEFAULT_NAMESPACE, LABEL } from '../kube/well-known';
import type { NodeTarget } from '../scenario/action-body';
import { tagChange, type Change, type Changes, type TaggedChange } from '../scenario/actions';
import type { PoolSpec } from '../scenario/cluster-spec';
import { applicable } from '../scenario/export/applicable';
import { updateCommands } from './export-update';
import { gcloudCluster, gcloudDeletePool, gcloudPool, gcloudUpgrade } from './gcloud';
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

function kubectlWords({ kind, body }: TaggedChange, kindOf: (app: string) => string): string[] | null {
  switch (kind) {
    case 'scale':
      return ['scale', kindOf(body.app), ...named(body.app), `--replicas=${body.replicas}`];
    case 'restart':
      return ['rollout', 'restart', kindOf(body.app), ...named(body.app)];
    case 'rollback':
      return [
        'rollout',
        'undo',
        kindOf(body.app),
        ...named(body.app),
        ...(body.revision ? [`--to-revision=${body.revision}`] : []),
      ];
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
    case 'delete':
      return body.kind === 'Backend' ? null : ['delete', body.kind.toLowerCase(), ...named(body.name, body.namespace)];
    case 'killPod':
      return body.pod ? ['delete', 'pod', ...named(body.pod), '--force', '--grace-period=0'] : null;
    default:
      return null;
  }
}

const OLDEST_FIRST = '--sort-by=.metadata.creationTimestamp';

/** The simulated pods' names are not those of real ones, so the oldest are found by their labels. */
function killOldest({ app = '', pods = 1 }: Changes['killPod'], workload?: WorkloadManifest): string | null {
  const selector = workload && formatSelector({ matchLabels: podTemplateOf(workload).metadata?.labels });
  if (!selector) return null;
  const namespace = named(app).slice(1);
  const list = ['kubectl', 'get', 'pods', ...namespace, '-l', selector, OLDEST_FIRST, '-o', 'name'];
  const kill = ['xargs', 'kubectl', 'delete', ...namespace, '--force', '--grace-period=0'];
  return [list, ['head', '-n', String(pods)], kill].map((words) => words.map(quote).join(' ')).join(' | ');
}

/** A node is the VM of the same name, and gcloud needs its zone. */
function stopMachines(target: Changes['failNode']): string {
  const columns = `custom-columns=:.metadata.name,:.metadata.labels.${LABEL.zone.replaceAll('.', '\\.')}`;
  const isPool = target.pool !== undefined;
  const list = ['kubectl', 'get', 'nodes', ...nodes(target), ...(isPool ? [OLDEST_FIRST] : []), '--no-headers'];
  return [
    [...list, '-o', columns].map(quote).join(' '),
    ...(isPool ? [`head -n ${target.nodes ?? 1}`] : []),
    `while read -r node zone; do gcloud compute instances stop "$node" --zone="$zone"; done`,
  ].join(' | ');
}

/** kubectl changes only existing nodes, so a pool's taints and labels are set with gcloud. */
function poolEdit({ kind, body }: TaggedChange, pools: readonly PoolSpec[]): Changes['pool'] | null {
  if (kind !== 'taint' && kind !== 'label') return null;
  const pool = pools.find(({ name }) => name === body.pool);
  if (!pool) return null;
  if (kind === 'label') return { name: pool.name, labels: { [body.key]: body.remove ? null : (body.value ?? '') } };
  const { key, value, remove, effect = remove ? undefined : 'NoSchedule' } = body;
  const others = (pool.taints ?? []).filter((taint) => taint.key !== key || taint.effect !== (effect ?? taint.effect));
  return { name: pool.name, taints: remove || !effect ? others : [...others, { key, value, effect }] };
}

/** An object that exists is patched, since applying its simulated fields would strip a real one of all others. */
function objectCommand(before: Manifest | undefined, after: Manifest): string | null {
  // JSON is YAML, no line of it can be `EOF`, and the quotes keep the shell from expanding anything.
  if (!before) return `kubectl create -f - <<'EOF'\n${JSON.stringify(applicable(after), null, 2)}\nEOF`;
  const { commands, omissions } = updateCommands(before, after);
  return omissions.length === 0 && commands.length > 0 ? commands.join('\n') : null;
}

/**
 * The equivalent command for a real cluster, or null for events such as load and outages. `config` is the configuration
 * before the change; without it, every app is assumed to be a Deployment.
 */
export function equivalentCommand(
  change: Change,
  config?: Partial<Pick<ConfigView, 'manifests' | 'pools' | 'settings'>> | null,
): string | null {
  const { manifests = [], pools = [], settings } = config ?? {};
  const tagged = tagChange(change);
  const { kind, body } = tagged;
  const find = (key: string): Manifest | undefined => manifests.find((each) => keyOfManifest(each) === key);
  if (kind === 'apply') return objectCommand(find(keyOfManifest(body)), body);
  if (kind === 'patch') {
    const verb = rolloutVerbOf(body);
    if (verb)
      return ['kubectl', 'rollout', verb, 'deployment', ...named(body.name, body.namespace)].map(quote).join(' ');
    const before = find(manifestKey(body.kind, body));
    return before ? objectCommand(before, applyMergePatch(before, body.patch) as Manifest) : null;
  }
  // On Autopilot, GKE upgrades the nodes by itself after the control plane.
  if (kind === 'upgrade' && settings?.mode === 'autopilot') return null;
  if (kind === 'upgrade') return gcloudUpgrade(body.pool ? [body.pool] : pools.map(({ name }) => name));
  if (kind === 'cluster') return gcloudCluster(body, settings);
  if (kind === 'delete' && body.kind === 'NodePool') return gcloudDeletePool(body.name);
  const edit = kind === 'pool' ? body : poolEdit(tagged, pools);
  if (edit)
    return gcloudPool(
      edit,
      pools.find(({ name }) => name === edit.name),
    );
  // Autopilot's machines are not in the user's project.
  if (kind === 'failNode' && settings?.mode !== 'autopilot') return stopMachines(body);
  const workloadOf = (app?: string): WorkloadManifest | undefined =>
    manifests.filter(isWorkload).find((each) => qualifiedName(each.metadata) === app);
  if (kind === 'killPod' && body.pod === undefined) return killOldest(body, workloadOf(body.app));
  const kindOf = (app: string): string => workloadOf(app)?.kind.toLowerCase() ?? 'deployment';
  const words = kubectlWords(tagged, kindOf);
  return words && ['kubectl', ...words].map(quote).join(' ');
}
