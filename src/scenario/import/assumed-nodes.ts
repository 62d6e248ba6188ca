import { DEFAULT_DISK_SIZE_GB, diskSizeLeaving } from '../../gke/ephemeral-storage';
import { GPUS, machineNamed, MACHINES, type Machine } from '../../gke/machines';
import { nodeLabels } from '../../gke/node-labels';
import { nodeShape, pricePerHour, type NodeConfig } from '../../gke/node-shape';
import { GI } from '../../kube/quantity';
import type { Resources } from '../../kube/requests';
import { meetsRequirement, type LabelRequirement, type Labels } from '../../kube/selectors';
import { LABEL } from '../../kube/well-known';
import { DEFAULT_MACHINE_TYPE } from '../cluster-spec';
import { roomOn, RULES, sharesOf, storageOf, type Demand } from './pod-demands';

// The kind of node that meets a pod's requirements and holds its requests.

export const PLACE_KEYS: readonly string[] = [LABEL.zone, LABEL.region];
const MACHINE_KEYS: readonly string[] = [
  LABEL.arch,
  LABEL.machineFamily,
  LABEL.instanceType,
  LABEL.accelerator,
  'cloud.google.com/gke-cpu-scaling-level',
];
const TARIFF_KEYS: readonly string[] = [LABEL.spot, LABEL.preemptible, LABEL.provisioning];
const TARIFFS = [{}, { spot: true }, { spot: true, preemptible: true }];
const USUAL_VCPU = 4;

type Hardware = Pick<NodeConfig, 'machineType' | 'gpu'>;

/** Standard E2 machines first, then the cheapest that is not smaller than the default one. */
const rankOf = ({ name, vcpu, memoryGiB }: Machine): number =>
  vcpu < USUAL_VCPU || memoryGiB < 3 * vcpu ? 2 : Number(!name.startsWith('e2-standard'));

function listHardware(): Hardware[] {
  const priceOf = (hardware: Hardware): number => pricePerHour({ name: '', ...hardware });
  return MACHINES.flatMap((machine) => {
    const attachable = GPUS.filter(
      ({ family, includedInMachinePrice }) => family === machine.family && !includedInMachinePrice,
    ).flatMap(({ type, maxVcpuByCount }) =>
      Object.entries(maxVcpuByCount).flatMap(([count, most = 0]) =>
        machine.vcpu <= most ? { type, count: Number(count) } : [],
      ),
    );
    return [undefined, ...attachable].map((gpu) => {
      const hardware = { machineType: machine.name, ...(gpu && { gpu }) };
      const isSpecial = (gpu ?? machine.gpu) !== undefined || machine.arch === 'arm64';
      return { hardware, rank: rankOf(machine) + (isSpecial ? 3 : 0), price: priceOf(hardware) };
    });
  })
    .sort((a, b) => a.rank - b.rank || a.price - b.price)
    .map(({ hardware }) => hardware);
}

let preferred: Hardware[] | undefined;

export const meetsAll = (requirements: LabelRequirement[], labels: Labels): boolean =>
  requirements.every((requirement) => meetsRequirement(requirement, labels));

/** A value of one label that meets all that is required of it. */
export function valueMeeting(requirements: LabelRequirement[], key: string): string | undefined {
  const own = requirements.filter((each) => each.key === key);
  const named = own.flatMap(({ operator, values = [] }) => {
    if (operator === 'Gt' || operator === 'Lt') return String(Number(values[0]) + (operator === 'Gt' ? 1 : -1));
    return operator === 'In' ? values : [];
  });
  return [...named, 'true', 'other'].find((value) => meetsAll(own, { [key]: value }));
}

/** Adds custom labels for the requirements that GKE's labels do not meet. */
function withLabels(config: NodeConfig, requirements: LabelRequirement[]): NodeConfig {
  const given = nodeLabels(config, '', RULES.maxPodsPerNode);
  const labels = requirements
    .filter((each) => !meetsRequirement(each, given))
    .flatMap(({ key }): [string, string][] => {
      const value = valueMeeting(requirements, key);
      return value === undefined ? [] : [[key, value]];
    });
  return labels.length > 0 ? { ...config, labels: Object.fromEntries(labels) } : config;
}

/** Undefined if no machine is large enough. `requirements` leave out the zone and the host's name. */
export function nodeFor(
  name: string,
  requirements: LabelRequirement[],
  requests: Resources,
  daemons: Demand[],
): NodeConfig | undefined {
  const meets = (keys: readonly string[], config: NodeConfig): boolean =>
    meetsAll(
      requirements.filter(({ key }) => keys.includes(key)),
      nodeLabels(config, '', RULES.maxPodsPerNode),
    );
  const tariff = TARIFFS.find((each) => meets(TARIFF_KEYS, { name, machineType: DEFAULT_MACHINE_TYPE, ...each }));
  const diskSizeGb = diskSizeLeaving(
    daemons.reduce((sum, daemon) => sum + storageOf(daemon.requests), storageOf(requests)),
  );
  const disk = diskSizeGb > DEFAULT_DISK_SIZE_GB && { diskSizeGb };
  const holds = (config: NodeConfig): boolean => {
    const shape = nodeShape(withLabels(config, requirements), '', RULES);
    return Math.max(...sharesOf(requests, roomOn(shape, daemons))) <= 1;
  };
  const largeEnough = (preferred ??= listHardware()).filter(({ machineType }) => {
    const { vcpu, memoryGiB } = machineNamed(machineType);
    return vcpu * 1000 > requests.cpuMilli && memoryGiB * GI > requests.memoryBytes;
  });
  // If the catalog lacks the selected machine or GPU, a substitute is used and given its labels.
  for (const keys of [MACHINE_KEYS, [LABEL.arch, LABEL.accelerator], [LABEL.arch], []]) {
    const hardware = largeEnough.find(
      (each) => meets(keys, { name, ...each }) && holds({ name, ...each, ...tariff, ...disk }),
    );
    if (hardware) return withLabels({ name, ...hardware, ...tariff, ...disk }, requirements);
  }
  return undefined;
}
