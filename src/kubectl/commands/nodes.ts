import type { Node, Pod } from '../../engine/cluster/world';
import { formatTaint, TAINT_EFFECTS } from '../../kube/taints';
import type { Change, Changes } from '../../scenario/actions';
import { fail } from '../error';
import type { Switch } from '../flags';
import { nodes } from '../resources/nodes';
import type { Item } from '../resources/resource';
import { failUsage, type Call, type Command, type Reply } from './command';
import { report } from './edit';
import { splitEdits } from './metadata';
import { notFound, selectTargets } from './select';

function onNodes(call: Call, args: readonly string[], act: (node: Node, item: Item) => Reply[]): Reply[] {
  return selectTargets(call, args).flatMap((item) =>
    act(call.world.nodes.get(item.name) ?? fail(notFound(nodes, item.name)), item),
  );
}

function setCordon(call: Call, node: Node, item: Item, cordoned: boolean): Reply {
  const outcome = cordoned ? 'cordoned' : 'uncordoned';
  if (node.unschedulable === cordoned) return report(call, item, `already ${outcome}`);
  return report(call, item, outcome, cordoned ? { cordon: { node: node.name } } : { uncordon: { node: node.name } });
}

const ON_NODES = { usage: 'NODE...', flags: ['selector'], types: [nodes], takesNodes: true } as const;

const cordonCommand = (name: 'cordon' | 'uncordon'): Command => ({
  ...ON_NODES,
  name,
  run: (call) => onNodes(call, call.args, (node, item) => [setCordon(call, node, item, name === 'cordon')]),
});

export const cordon = cordonCommand('cordon');
export const uncordon = cordonCommand('uncordon');

/** Pods that a drain touches only when a flag allows it. */
const DRAIN_GUARDS: readonly { flag: Switch; pods: string; applies: (pod: Pod) => boolean }[] = [
  {
    flag: 'ignore-daemonsets',
    pods: 'DaemonSet-managed Pods',
    applies: ({ shape }) => shape.owner?.kind === 'DaemonSet',
  },
  {
    flag: 'delete-emptydir-data',
    pods: 'Pods with local storage',
    applies: ({ shape, pinnedNode }) => !pinnedNode && (shape.spec.volumes?.some(({ emptyDir }) => emptyDir) ?? false),
  },
  { flag: 'force', pods: 'Pods that declare no controller', applies: ({ shape }) => shape.owner === null },
];

const fullName = ({ shape, name }: Pod): string => `${shape.namespace}/${name}`;

function drainNode(call: Call, node: Node, item: Item): Reply[] {
  const objections = DRAIN_GUARDS.flatMap(({ flag, pods, applies }) => {
    const names = call.flags[flag] ? [] : node.pods.filter(applies).map(fullName);
    const effect = flag === 'ignore-daemonsets' ? 'ignore' : 'override';
    return names.length > 0 ? `cannot delete ${pods} (use --${flag} to ${effect}): ${names.join(', ')}` : [];
  });
  if (objections.length > 0) fail([`error: unable to drain node "${node.name}"`, ...objections].join('\n'));
  const evictions = node.pods
    .filter(({ pinnedNode }) => !pinnedNode)
    .map((pod) => ({ text: `evicting pod ${fullName(pod)}` }));
  return [
    report(call, item, node.unschedulable ? 'already cordoned' : 'cordoned', { drain: { node: node.name } }),
    ...(evictions.length > 0
      ? [...evictions, { text: call.t.kubectl.notes.draining }]
      : [report(call, item, 'drained')]),
  ];
}

export const drain: Command = {
  ...ON_NODES,
  name: 'drain',
  usage: 'NODE... --ignore-daemonsets',
  flags: ['selector', 'ignore-daemonsets', 'delete-emptydir-data', 'force'],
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

/** `key=value:Effect`, or `key-` and `key:Effect-` to remove. */
function parseTaint(text: string): Changes['taint'] {
  const [, key = '', value, effectName, remove] = /^([^=:]+?)(?:=([^:]*?))?(?::(\w*))?(-?)$/.exec(text) ?? [];
  const effect = TAINT_EFFECTS.find((known) => known === effectName);
  if (effectName !== undefined && !effect) fail(`error: invalid taint effect: ${effectName}, unsupported taint effect`);
  if (!key || (!remove && !effect)) fail(`error: invalid taint spec: ${text}`);
  return remove ? { key, ...(effect && { effect }), remove: true } : { key, ...(value && { value }), effect };
}

function checkTaint({ flags }: Call, node: Node, { key, effect, remove }: Changes['taint']): void {
  const isPresent = node.taints.some((taint) => taint.key === key && taint.effect === (effect ?? taint.effect));
  if (remove && !isPresent) fail(`error: taint "${effect ? formatTaint({ key, effect }) : key}" not found`);
  if (!remove && isPresent && !flags.overwrite) {
    fail(`error: node ${node.name} already has ${key} taint(s) with same effect(s) and --overwrite is false`);
  }
}

export const taint: Command = {
  name: 'taint',
  usage: 'nodes NAME... KEY=VALUE:EFFECT|KEY-',
  flags: ['selector', 'all', 'overwrite'],
  types: [nodes],
  run(call) {
    const { targets, edits } = splitEdits(call.args);
    if (edits.length === 0) failUsage(call);
    const taints = edits.map(parseTaint);
    const outcome = call.flags.overwrite ? 'modified' : taints.every(({ remove }) => remove) ? 'untainted' : 'tainted';
    return onNodes(call, targets, (node, item) => {
      for (const each of taints) checkTaint(call, node, each);
      return [report(call, item, outcome, ...taints.map((each) => ({ taint: { node: node.name, ...each } })))];
    });
  },
};
