import type { Node, Pod } from '../../engine/cluster/world';
import type { Change } from '../../scenario/actions';
import { fail } from '../error';
import type { Switch } from '../flags';
import { inListOrder } from '../resources/pods';
import type { Item } from '../resources/resource';
import type { Call, Command, Reply } from './command';
import { dryRunSuffix } from './dry-run';
import { report } from './edit';
import { ON_NODES, onNodes } from './nodes';

/** Pods that a drain evicts only if a flag allows it. `warning` is printed in that case. */
const GUARDS: readonly { flag: Switch; pods: string; warning?: string; applies: (pod: Pod) => boolean }[] = [
  {
    flag: 'ignore-daemonsets',
    pods: 'DaemonSet-managed Pods',
    warning: 'ignoring',
    applies: ({ shape }) => shape.owner?.kind === 'DaemonSet',
  },
  {
    flag: 'delete-emptydir-data',
    pods: 'Pods with local storage',
    applies: ({ shape, pinnedNode }) => !pinnedNode && (shape.spec.volumes?.some(({ emptyDir }) => emptyDir) ?? false),
  },
  {
    flag: 'force',
    pods: 'Pods that declare no controller',
    warning: 'deleting',
    applies: ({ shape }) => shape.owner === null,
  },
];

const fullName = ({ shape, name }: Pod): string => `${shape.namespace}/${name}`;

function refuseDrain({ name }: Node, objections: readonly string[]): never {
  const summary = objections.length > 1 ? `[${objections.join(', ')}]` : objections.join();
  const heading = `error: unable to drain node "${name}" due to error: ${summary}, continuing command...`;
  return fail([heading, 'There are pending nodes to be drained:', ` ${name}`, ...objections].join('\n'));
}

function drainNode(call: Call, node: Node, item: Item): Reply[] {
  const present = inListOrder(node.pods);
  const objections: string[] = [];
  const warnings: string[] = [];
  for (const { flag, pods, warning, applies } of GUARDS) {
    const names = present.filter(applies).map(fullName).join(', ');
    const effect = flag === 'ignore-daemonsets' ? 'ignore' : 'override';
    if (names && !call.flags[flag]) objections.push(`cannot delete ${pods} (use --${flag} to ${effect}): ${names}`);
    else if (names && warning) warnings.push(`${warning} ${pods}: ${names}`);
  }
  if (objections.length > 0) refuseDrain(node, objections);
  const evictions = present
    .filter(({ pinnedNode }) => !pinnedNode)
    .map((pod) => ({ text: `evicting pod ${fullName(pod)}${dryRunSuffix(call)}` }));
  return [
    report(call, item, node.unschedulable ? 'already cordoned' : 'cordoned', { drain: { node: node.name } }),
    ...(warnings.length > 0 ? [{ text: `Warning: ${warnings.join('; ')}` }] : []),
    ...evictions,
    evictions.length > 0 && !call.dryRun ? { text: call.t.kubectl.notes.draining } : report(call, item, 'drained'),
  ];
}

export const drain: Command = {
  ...ON_NODES,
  name: 'drain',
  usage: 'NODE... --ignore-daemonsets',
  flags: ['selector', 'ignore-daemonsets', 'delete-emptydir-data', 'force', 'dry-run'],
  run(call) {
    const replies = onNodes(call, call.args, (node, item) => drainNode(call, node, item));
    const drained = replies.flatMap(({ changes = [] }) =>
      changes.flatMap((change) => ('drain' in change ? change.drain : [])),
    );
    // All are cordoned first, so that no pod moves to a node that is about to be drained.
    const cordons = drained.slice(1).map((target): Change => ({ cordon: target }));
    return [{ text: '', changes: cordons }, ...replies];
  },
};
