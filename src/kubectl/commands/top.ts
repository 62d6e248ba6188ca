import { sumBy } from 'es-toolkit';
import { servingContainerOf } from '../../engine/cluster/meters';
import type { Pod, World } from '../../engine/cluster/world';
import type { Usage } from '../../engine/traffic/behavior';
import { metricsAvailable } from '../../engine/traffic/metrics';
import { qualifiedName } from '../../kube/manifests';
import { MI } from '../../kube/quantity';
import { fail } from '../error';
import { compareText, type Cell } from '../printers';
import { nodes } from '../resources/nodes';
import { pods } from '../resources/pods';
import type { Item } from '../resources/resource';
import { failUsage, type Call, type Command } from './command';
import { printTable, showSome } from './read';
import { nothingFound, select } from './select';

/** As metrics-server last sampled them, which is what the HPA sees too. */
export function sampledContainers({ meter: { sample, cohort } }: Pod): (Usage & { name: string })[] {
  if (!sample) return [];
  const { cpuMilli, memoryBytes } = sample;
  return [{ name: servingContainerOf(cohort)?.name ?? '', cpuMilli, memoryBytes }, ...cohort.others];
}

function sampledUsage(sampled: readonly Pod[]): Usage {
  const containers = sampled.flatMap(sampledContainers);
  return {
    cpuMilli: sumBy(containers, ({ cpuMilli }) => Math.round(cpuMilli)),
    memoryBytes: sumBy(containers, ({ memoryBytes }) => memoryBytes),
  };
}

const cpuCell = ({ cpuMilli }: Usage): string => `${Math.round(cpuMilli)}m`;
const memoryCell = ({ memoryBytes }: Usage): string => `${Math.floor(memoryBytes / MI)}Mi`;
const percentCell = (used: number, allocatable: number): string => `${Math.floor((100 * used) / allocatable)}%`;

interface Row {
  usage: Usage;
  lines: Cell[][];
  /** It has no metrics, and is listed last. */
  isUnknown?: boolean;
}

function nodeRow(world: World, { name }: Item): Row | null {
  const node = world.nodes.get(name);
  if (!node) return null;
  const usage = sampledUsage(node.pods);
  const { cpuMilli, memoryBytes } = node.allocatable;
  const cells = [
    cpuCell(usage),
    percentCell(usage.cpuMilli, cpuMilli),
    memoryCell(usage),
    percentCell(usage.memoryBytes, memoryBytes),
  ];
  const isUnknown = node.state !== 'ready';
  return { usage, isUnknown, lines: [[name, ...cells.map((cell) => (isUnknown ? '<unknown>' : cell))]] };
}

const showsContainers = ({ flags }: Call): boolean => flags.containers !== undefined && flags.containers !== 'false';

/** The largest first, or in the present order without `--sort-by`. */
function compareUsage({ flags }: Call, a: Usage, b: Usage): number {
  const key = flags['sort-by'] === 'cpu' ? 'cpuMilli' : 'memoryBytes';
  return flags['sort-by'] ? Math.round(b[key]) - Math.round(a[key]) : 0;
}

function podRow(call: Call, item: Item): Row | null {
  const pod = call.world.pods.get(qualifiedName(item));
  if (!pod?.meter.sample) return null;
  const usage = sampledUsage([pod]);
  const names = [...(call.flags['all-namespaces'] ? [pod.shape.namespace] : []), pod.name];
  if (!showsContainers(call)) return { usage, lines: [[...names, cpuCell(usage), memoryCell(usage)]] };
  const containers = sampledContainers(pod).sort((a, b) => compareUsage(call, a, b) || compareText(a.name, b.name));
  return { usage, lines: containers.map((each) => [...names, each.name, cpuCell(each), memoryCell(each)]) };
}

export const top: Command = {
  name: 'top',
  usage: 'pods|nodes [NAME] [--containers]',
  flags: ['all-namespaces', 'selector', 'sort-by', 'no-headers', 'containers'],
  optionalValues: ['containers'],
  types: [pods, nodes],
  run(call) {
    const { world, flags } = call;
    const order = flags['sort-by'];
    if (order !== undefined && order !== 'cpu' && order !== 'memory')
      fail('error: --sort-by accepts only cpu or memory');
    const { items, resources } = select(call, call.args);
    if (resources.length > 1) failUsage(call);
    if (resources.includes(nodes) && flags.containers !== undefined) fail('error: unknown flag: --containers');
    if (!metricsAvailable(world)) fail('error: Metrics API not available');
    if (items.length === 0) return [{ text: nothingFound(call, resources) }];
    const ofNodes = resources.includes(nodes);
    const everywhere = flags['all-namespaces'] ?? false;
    const rows = items.flatMap((item) => (ofNodes ? nodeRow(world, item) : podRow(call, item)) ?? []);
    if (rows.length === 0) fail('error: metrics not available yet');
    rows.sort(
      (a, b) => Number(a.isUnknown ?? false) - Number(b.isUnknown ?? false) || compareUsage(call, a.usage, b.usage),
    );
    const headers = ofNodes
      ? ['NAME', 'CPU(cores)', 'CPU(%)', 'MEMORY(bytes)', 'MEMORY(%)']
      : [
          ...(everywhere ? ['NAMESPACE'] : []),
          ...(showsContainers(call) ? ['POD'] : []),
          'NAME',
          'CPU(cores)',
          'MEMORY(bytes)',
        ];
    return showSome(call, rows, (some) =>
      printTable(
        call,
        headers,
        some.flatMap(({ lines }) => lines),
      ),
    );
  },
};
