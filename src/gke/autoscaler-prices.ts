import { MI } from '../kube/quantity';
import { memoryCapacityKi } from './allocatable';
import { DEFAULT_DISK_SIZE_GB } from './ephemeral-storage';
import { machineNamed, type Machine } from './machines';
import { bootDiskOf } from './node-labels';
import { gpuOf, type NodeConfig } from './node-shape';

// The prices that are built into GKE's autoscaler, in USD per hour. It ranks by them in every region. They are not billed.

type Rate = readonly [perVcpu: number, perGiB: number, spotFactor: number];

const RATES: Partial<Record<string, Rate>> = {
  e2: [0.021811, 0.002923, 0.2999862],
  n1: [0.031611, 0.004237, 0.210528],
  n2: [0.031611, 0.004237, 0.2420044],
  n2d: [0.027502, 0.003686, 0.100829],
  n4: [0.03082073, 0.004131075, 0.2587706],
  n4d: [0.032578, 0.0038871, 0.4],
  n4a: [0.032578, 0.0038871, 0.4],
  t2d: [0.027502, 0.003686, 0.2419824],
  t2a: [0.0249, 0.0034, 0.3],
  c2: [0.03398, 0.00455, 0.241907],
  c2d: [0.029563, 0.003959, 0.2419917],
  c3: [0.03398, 0.00456, 0.09081813],
  c3d: [0.02956, 0.003956, 0.4000338],
  c4: [0.03465, 0.003938, 0.3324675],
  c4a: [0.03086, 0.00351, 0.3998704],
  c4d: [0.0327035, 0.0037187, 0.398465],
  c4n: [0.051975, 0.005907, 0.4],
  h3: [0.04411, 0.00296, 1],
  m1: [0.0348, 0.0051, 0.2106322],
  m3: [0.0348, 0.0051, 0.3908046],
  m4: [0.0182784, 0.00457, 0.4000022],
  z3: [0.0496531, 0.0066553, 0.2400656],
  a2: [0.031611, 0.004237, 0.2999905],
  a3: [0.02466, 0.002147, 0.4201135],
  a4: [0.03699, 0.003221, 0.2800757],
  g2: [0.024988, 0.002927, 0.299984],
  g4: [0.049976, 0.005854, 0.599968],
};

const CUSTOM_RATES: Partial<Record<string, Rate>> = {
  e2: [0.02289, 0.003067, 0.3],
  n1: [0.033174, 0.004446, 0.2104057],
  n2: [0.033174, 0.004446, 0.2417556],
  n2d: [0.028877, 0.00387, 0.100703],
  n4d: [0.0342069, 0.0038871, 0.3809524],
  n4a: [0.0342069, 0.0038871, 0.4000012],
};

/** Custom N1 types that auto-provisioning offers like predefined ones, at the predefined rates. */
export const LISTED_CUSTOM_TYPES = ['custom-48-184320', 'custom-48-319488', 'custom-80-307200', 'custom-80-532480'];

type Price = readonly [onDemand: number, spot: number];

/** The two smallest machines cost just more than e2-medium, so that they are not chosen for being cheap. */
const PRICES: Partial<Record<string, Price>> = {
  'e2-medium': [0.03351, 0.01005254],
  'e2-micro': [0.03353, 0.01005854],
  'e2-small': [0.03352, 0.01005554],
  'n2d-highmem-96': [5.537388, 0.5583295],
  'a2-highgpu-1g': [3.673385, 1.101981],
  'a2-highgpu-2g': [7.34677, 2.203961],
  'a2-highgpu-4g': [14.69354, 4.407923],
  'a2-highgpu-8g': [29.38708, 8.815845],
  'a2-megagpu-16g': [55.739504, 16.72132],
  'a2-ultragpu-1g': [5.0688, 1.6],
  'a2-ultragpu-1g-nolssd': [5.0277, 1.508262],
  'a2-ultragpu-2g': [10.1376, 3.2],
  'a2-ultragpu-2g-nolssd': [10.0554, 3.016525],
  'a2-ultragpu-4g': [20.2752, 6.4],
  'a2-ultragpu-4g-nolssd': [20.1108, 6.033049],
  'a2-ultragpu-8g': [40.5504, 12.8],
  'a2-ultragpu-8g-nolssd': [40.2216, 12.0661],
  'a3-highgpu-1g': [10.62, 4.46],
  'a3-highgpu-1g-nolssd': [10.5358, 4.426232],
  'a3-highgpu-2g': [21.24, 8.92],
  'a3-highgpu-2g-nolssd': [21.0717, 8.852507],
  'a3-highgpu-4g': [42.47, 17.84],
  'a3-highgpu-4g-nolssd': [42.1333, 17.70077],
  'a3-highgpu-8g': [84.94, 35.67],
  'a3-highgpu-8g-nolssd': [84.2667, 35.40158],
  'a3-megagpu-8g': [93.4, 65.39],
  'a3-megagpu-8g-nolssd': [92.7267, 38.95574],
  'a3-ultragpu-8g': [140.1, 98.085],
  'a3-ultragpu-8g-nolssd': [139.4267, 58.57505],
  'a4-highgpu-8g': [140.1, 98.085],
  'g2-standard-12': [1.06, 0.32],
  'g2-standard-16': [1.2, 0.36],
  'g2-standard-24': [2.11, 0.63],
  'g2-standard-32': [1.79, 0.54],
  'g2-standard-4': [0.76, 0.23],
  'g2-standard-48': [4.23, 1.27],
  'g2-standard-8': [0.91, 0.27],
  'g2-standard-96': [8.46, 2.54],
};

/** A GPU that is not listed counts as 0.70, even if it is built in. */
const GPU_PRICES: Partial<Record<string, Price>> = {
  'nvidia-tesla-t4': [0.35, 0.11],
  'nvidia-tesla-p4': [0.6, 0.216],
  'nvidia-tesla-p100': [1.46, 0.43],
  'nvidia-tesla-v100': [2.48, 0.74],
  'nvidia-tesla-a100': [0, 0],
  'nvidia-a100-80gb': [0, 0],
  'nvidia-l4': [0, 0],
  'nvidia-h100-80gb': [0, 0],
  'nvidia-h100-mega-80gb': [0, 0],
};
export const UNLISTED_GPU_PRICE = 0.7;

/** Per GB and month of 720 hours. Hyperdisk has no price. */
const DISK_RATES: Partial<Record<string, number>> = { 'pd-standard': 0.04, 'pd-balanced': 0.1, 'pd-ssd': 0.17 };

/** A custom type is priced by its node's capacity. Types with local SSD have prices of their own, for which the list price stands in. */
function machinePrice(machine: Machine): Price {
  const { name, family, vcpu, memoryGiB, onDemand, spot } = machine;
  const isCustom = name.includes('custom-') && !LISTED_CUSTOM_TYPES.includes(name);
  const rate = name.endsWith('lssd') ? undefined : (isCustom ? CUSTOM_RATES : RATES)[family];
  if (!rate) return [onDemand, spot];
  const price = vcpu * rate[0] + (isCustom ? memoryCapacityKi(machine) / MI : memoryGiB) * rate[1];
  return PRICES[name] ?? [price, price * rate[2]];
}

/** The machine and its GPUs. */
export function rankingPrice(config: NodeConfig): number {
  const tariff = config.spot ? 1 : 0;
  const gpu = gpuOf(config);
  const gpus = gpu ? gpu.count * (GPU_PRICES[gpu.type]?.[tariff] ?? UNLISTED_GPU_PRICE) : 0;
  return machinePrice(machineNamed(config.machineType))[tariff] + gpus;
}

export const bootDiskPrice = (config: NodeConfig): number =>
  ((config.diskSizeGb ?? DEFAULT_DISK_SIZE_GB) * (DISK_RATES[bootDiskOf(config)] ?? 0)) / 720;
