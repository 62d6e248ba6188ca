import type { Labels } from '../kube/selectors';
import { isSystemKey, LABEL } from '../kube/well-known';
import { machineNamed } from './machines';
import type { NodeConfig } from './node-shape';

/** Labels that repeat another's value, each with that other label. */
const LABEL_ALIASES: ReadonlyMap<string, string> = new Map([
  ['beta.kubernetes.io/arch', LABEL.arch],
  ['beta.kubernetes.io/os', LABEL.os],
  ['beta.kubernetes.io/instance-type', LABEL.instanceType],
  ['failure-domain.beta.kubernetes.io/zone', LABEL.zone],
  ['failure-domain.beta.kubernetes.io/region', LABEL.region],
  ['topology.gke.io/zone', LABEL.zone],
]);

export const canonicalLabel = (key: string): string => LABEL_ALIASES.get(key) ?? key;

export const regionOf = (zone: string): string => zone.replace(/-(?:ai\d+)?[a-z]$/, '');

/** Keys in Kubernetes' and GKE's own domains that people set themselves. */
const CHOSEN_KEY = /^node-(?:role|restriction)\.kubernetes\.io\/|\/compute-class$/;

/** GKE sets such a label itself, from the pool's other settings. */
export const isSetByGke = (key: string): boolean => isSystemKey(key) && !CHOSEN_KEY.test(key);

/** The usual type first. The fourth generation of machines, such as N4 and C4A, boots from Hyperdisk only. */
export function bootDisksOf(family: string): string[] {
  if (family[1] === '4') return ['hyperdisk-balanced'];
  if (family === 'g2') return ['pd-balanced', 'pd-ssd'];
  if (family === 'h3') return ['pd-balanced', 'hyperdisk-balanced'];
  if (family[0] === 'm') return ['pd-balanced', 'pd-ssd', 'pd-standard', 'hyperdisk-balanced'];
  return ['pd-balanced', 'pd-ssd', family[1] === '3' ? 'hyperdisk-balanced' : 'pd-standard'];
}

export const bootDiskOf = ({ machineType, labels }: NodeConfig): string =>
  labels?.[LABEL.bootDisk] ??
  (machineType.startsWith('a3-ultra')
    ? 'hyperdisk-balanced'
    : (bootDisksOf(machineNamed(machineType).family)[0] ?? ''));

/** All but the hostname, in a cluster with Workload Identity. The pool's own labels replace GKE's. */
export function nodeLabels(config: NodeConfig, zone: string, maxPods: number): Labels {
  const machine = machineNamed(config.machineType);
  const gpu = machine.gpu ?? config.gpu;
  const provisioning = !config.spot ? 'standard' : config.preemptible ? 'preemptible' : 'spot';
  const labels: Labels = {
    [LABEL.arch]: machine.arch,
    [LABEL.os]: 'linux',
    [LABEL.osDistribution]: 'cos',
    [LABEL.nodePool]: config.name,
    [LABEL.machineFamily]: machine.family,
    [LABEL.instanceType]: machine.name,
    [LABEL.region]: regionOf(zone),
    [LABEL.zone]: zone,
    [LABEL.provisioning]: provisioning,
    [LABEL.bootDisk]: bootDiskOf(config),
    [LABEL.privateNode]: 'false',
    'cloud.google.com/gke-container-runtime': 'containerd',
    'cloud.google.com/gke-cpu-scaling-level': String(machine.vcpu),
    'cloud.google.com/gke-logging-variant': 'DEFAULT',
    'cloud.google.com/gke-max-pods-per-node': String(maxPods),
    'cloud.google.com/gke-netd-ready': 'true',
    'cloud.google.com/gke-stack-type': 'IPV4',
    'iam.gke.io/gke-metadata-server-enabled': 'true',
    ...(provisioning !== 'standard' && { [LABEL[provisioning]]: 'true' }),
    ...(gpu && { [LABEL.accelerator]: gpu.type, 'cloud.google.com/gke-gpu': 'true' }),
    ...config.labels,
  };
  for (const [alias, key] of LABEL_ALIASES) labels[alias] ??= labels[key] ?? '';
  return labels;
}
