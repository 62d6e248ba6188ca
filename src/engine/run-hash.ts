import { canonicalJson } from '../scenario/canonical-json';
import { hashText } from './base/random';
import type { World } from './cluster/world';
import { summarize } from './summary';
import { seriesOf } from './views/sample';

/** A digest of every series to the last bit, of how many decisions were made, and of every node and pod. */
export function runHash(world: World): string {
  const nodes = [...world.nodes.values()].map(({ name, state, labels, taints }) => [name, state, labels, taints]);
  const pods = [...world.pods.values()].map(({ name, node, ready, deletedAt, restarts, shape, meter }) => [
    [name, node?.name, ready, deletedAt, restarts],
    [shape.requests.cpuMilli, shape.requests.memoryBytes, meter.cpuMilli, meter.memoryBytes],
  ]);
  const text = canonicalJson([world.time, world.history.decisionsMade, summarize(world), seriesOf(world), nodes, pods]);
  return [hashText(text), hashText(text, text.length)].map((half) => half.toString(16).padStart(8, '0')).join('');
}
