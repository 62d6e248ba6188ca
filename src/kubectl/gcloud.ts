import { GI, toMilli, toUnits } from '../kube/quantity';
import type { Changes } from '../scenario/actions';
import type { PoolSpec } from '../scenario/cluster-spec';
import { quote } from './quote';

/** A scenario's cluster has no name, so commands take it from a shell variable. */
const CLUSTER = '"$CLUSTER"';

type PoolChange = Changes['pool'];

const poolCommand = (verb: string, name: string, flags: readonly string[]): string =>
  ['gcloud container node-pools', verb, quote(name), `--cluster=${CLUSTER}`, ...flags.map(quote)].join(' ');

export const clusterCommand = (verb: string, flags: readonly string[]): string =>
  ['gcloud container clusters', verb, CLUSTER, ...flags.map(quote)].join(' ');

const oneALine = (commands: readonly string[]): string | null => (commands.length > 0 ? commands.join('\n') : null);

function autoscalingFlags({ autoscaling }: PoolChange): string[] {
  if (!autoscaling) return autoscaling === null ? ['--no-enable-autoscaling'] : [];
  const { minNodes, maxNodes } = autoscaling;
  return [
    '--enable-autoscaling',
    ...(minNodes === undefined ? [] : [`--min-nodes=${minNodes ?? 0}`]),
    ...(typeof maxNodes === 'number' ? [`--max-nodes=${maxNodes}`] : []),
  ];
}

/** Each of these replaces a whole setting. */
function settingFlags({ zones, labels, taints }: PoolChange, present?: PoolSpec): string[] {
  const pairs = Object.entries(labels ? { ...present?.labels, ...labels } : {}).flatMap(([key, value]) =>
    typeof value === 'string' ? `${key}=${value}` : [],
  );
  const taintList = (taints ?? []).map(({ key, value = '', effect }) => `${key}=${value}:${effect}`);
  return [
    ...(zones ? [`--node-locations=${zones.join()}`] : []),
    ...(labels === undefined ? [] : [`--node-labels=${pairs.join()}`]),
    ...(taints === undefined ? [] : [`--node-taints=${taintList.join()}`]),
  ];
}

/** `present` is the pool before the change, if it exists. gcloud updates one setting at a time. */
export function gcloudPool(change: PoolChange, present: PoolSpec | undefined): string | null {
  const { name, machineType, nodes, spot, gpu } = change;
  const size = typeof nodes === 'number' ? [`--num-nodes=${nodes}`] : [];
  if (machineType && !present) {
    return poolCommand('create', name, [
      `--machine-type=${machineType}`,
      ...size,
      ...(spot ? ['--spot'] : []),
      ...(gpu?.type ? [`--accelerator=type=${gpu.type},count=${gpu.count ?? 1}`] : []),
      ...(change.autoscaling ? autoscalingFlags(change) : []),
      ...settingFlags(change).filter((flag) => !flag.endsWith('=')),
    ]);
  }
  const machine = machineType && machineType !== present?.machineType ? [`--machine-type=${machineType}`] : [];
  const updates = [machine, autoscalingFlags(change), ...settingFlags(change, present).map((flag) => [flag])];
  return oneALine([
    ...updates.filter((flags) => flags.length > 0).map((flags) => poolCommand('update', name, flags)),
    ...size.map((flag) => clusterCommand('resize', [`--node-pool=${name}`, flag])),
  ]);
}

export const gcloudDeletePool = (name: string): string => poolCommand('delete', name, []);

function limitFlag(resource: string, maximum: string | number): string {
  if (resource === 'cpu') return `--max-cpu=${Math.floor(toMilli(maximum) / 1000)}`;
  if (resource === 'memory') return `--max-memory=${Math.floor(toUnits(maximum) / GI)}`;
  return `--max-accelerator=type=${resource},count=${toUnits(maximum)}`;
}

export function gcloudCluster({ profile, zones, autoProvisioning, resourceLimits }: Changes['cluster']): string | null {
  const limits = Object.entries(resourceLimits ?? {}).flatMap(([resource, maximum]) =>
    maximum === null || maximum === undefined ? [] : limitFlag(resource, maximum),
  );
  const provisioning =
    autoProvisioning === false ? ['--no-enable-autoprovisioning'] : ['--enable-autoprovisioning', ...limits];
  return oneALine([
    ...(profile ? [clusterCommand('update', [`--autoscaling-profile=${profile}`])] : []),
    ...(zones ? [clusterCommand('update', [`--node-locations=${zones.join()}`])] : []),
    ...(typeof autoProvisioning === 'boolean' || limits.length > 0 ? [clusterCommand('update', provisioning)] : []),
  ]);
}
