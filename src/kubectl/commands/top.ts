import type { Pod, World } from '../../engine/cluster/world';
import type { Usage } from '../../engine/traffic/behavior';
import { metricsAvailable } from '../../engine/traffic/metrics';
import { qualifiedName } from '../../kube/manifests';
import { MI } from '../../kube/quantity';
import { fail } from '../error';
import type { Cell } from '../printers';
import { nodes } from '../resources/nodes';
import { pods } from '../resources/pods';
import type { Item } from '../resources/resource';
import { failUsage, type Command } from './command';
import { printTable, showSome } from './read';
import { nothingFound, select } from './select';

/** As metrics-server last sampled them, which is what the HPA sees too. */
function sampledUsage(sampled: readonly Pod[]): Usage {
  const total = { cpuMilli: 0, memoryBytes: 0 };
  for (const { meter } of sampled) {
    if (!meter.sample) continue;
    total.cpuMilli += meter.sample.cpuMilli + meter.cohort.othersTotal.cpuMilli;
    total.memoryBytes += meter.sample.memoryBytes + meter.cohort.othersTotal.memoryBytes;
  }
  return total;
}

const cpuCell = ({ cpuMilli }: Usage): string => `${Math.round(cpuMilli)}m`;
const memoryCell = ({ memoryBytes }: Usage): string => `${Math.floor(memoryBytes / MI)}Mi`;
const percentCell = (used: number, allocatable: number): string => `${Math.floor((100 * used) / allocatable)}%`;

interface Row {
  usage: Usage;
  cells: Cell[];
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
  return { usage, cells: [name, ...cells.map((cell) => (node.state === 'ready' ? cell : '<unknown>'))] };
}

function podRow(world: World, item: Item, withNamespace: boolean): Row | null {
  const pod = world.pods.get(qualifiedName(item));
  if (!pod?.meter.sample) return null;
  const usage = sampledUsage([pod]);
  return {
    usage,
    cells: [...(withNamespace ? [pod.shape.namespace] : []), pod.name, cpuCell(usage), memoryCell(usage)],
  };
}

export const top: Command = {
  name: 'top',
  usage: 'pods|nodes [NAME]',
  flags: ['all-namespaces', 'selector', 'sort-by', 'no-headers'],
  types: [pods, nodes],
  run(call) {
    const { world, flags } = call;
    const order = flags['sort-by'];
    if (order !== undefined && order !== 'cpu' && order !== 'memory')
      fail('error: --sort-by accepts only cpu or memory');
    const { items, resources } = select(call, call.args);
    if (resources.length > 1) failUsage(call);
    if (!metricsAvailable(world)) fail('error: Metrics API not available');
    if (items.length === 0) return [{ text: nothingFound(call, resources) }];
    const ofNodes = resources.includes(nodes);
    const everywhere = flags['all-namespaces'] ?? false;
    const rows = items.flatMap((item) => (ofNodes ? nodeRow(world, item) : podRow(world, item, everywhere)) ?? []);
    if (rows.length === 0) fail('error: metrics not available yet');
    const key = order === 'cpu' ? 'cpuMilli' : 'memoryBytes';
    if (order) rows.sort((a, b) => b.usage[key] - a.usage[key]);
    const headers = ofNodes
      ? ['NAME', 'CPU(cores)', 'CPU(%)', 'MEMORY(bytes)', 'MEMORY(%)']
      : [...(everywhere ? ['NAMESPACE'] : []), 'NAME', 'CPU(cores)', 'MEMORY(bytes)'];
    return showSome(call, rows, (some) =>
      printTable(
        call,
        headers,
        some.map(({ cells }) => cells),
      ),
    );
  },
};
