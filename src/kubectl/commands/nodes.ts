import type { Node } from '../../engine/cluster/world';
import { formatTaint, TAINT_EFFECTS } from '../../kube/taints';
import type { Changes } from '../../scenario/actions';
import { fail } from '../error';
import { nodes } from '../resources/nodes';
import type { Item } from '../resources/resource';
import { failUsage, WRITING, type Call, type Command, type Reply } from './command';
import { report } from './edit';
import { splitEdits } from './metadata';
import { notFound, selectTargets } from './select';

export function onNodes(call: Call, args: readonly string[], act: (node: Node, item: Item) => Reply[]): Reply[] {
  return selectTargets(call, args).flatMap((item) =>
    act(call.world.nodes.get(item.name) ?? fail(notFound(nodes, item.name)), item),
  );
}

function setCordon(call: Call, node: Node, item: Item, cordoned: boolean): Reply {
  const outcome = cordoned ? 'cordoned' : 'uncordoned';
  if (node.unschedulable === cordoned) return report(call, item, `already ${outcome}`);
  return report(call, item, outcome, cordoned ? { cordon: { node: node.name } } : { uncordon: { node: node.name } });
}

export const ON_NODES = { usage: 'NODE...', flags: ['selector', 'dry-run'], types: [nodes], takesNodes: true } as const;

const cordonCommand = (name: 'cordon' | 'uncordon'): Command => ({
  ...ON_NODES,
  name,
  run: (call) => onNodes(call, call.args, (node, item) => [setCordon(call, node, item, name === 'cordon')]),
});

export const cordon = cordonCommand('cordon');
export const uncordon = cordonCommand('uncordon');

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

function checkTogether(taints: readonly Changes['taint'][]): void {
  const added = taints.filter(({ remove }) => !remove);
  for (const taint of added) {
    const { key, value = '', effect } = taint;
    const other = taints.find((each) => each !== taint && each.key === key && (each.effect ?? effect) === effect);
    if (other?.remove)
      fail(
        `error: can not both modify and remove the following taint(s) in the same command: ${key}=${other.effect ?? ''}`,
      );
    if (other && taints.indexOf(other) < taints.indexOf(taint))
      fail(`error: duplicated taints with the same key and effect: {${key} ${value} ${effect} <nil>}`);
  }
}

export const taint: Command = {
  name: 'taint',
  usage: 'nodes NAME... KEY=VALUE:EFFECT|KEY-',
  flags: ['selector', 'all', 'overwrite', ...WRITING],
  types: [nodes],
  run(call) {
    const { targets, edits } = splitEdits(call.args);
    if (edits.length === 0) failUsage(call, 'at least one taint update is required');
    const taints = edits.map(parseTaint);
    checkTogether(taints);
    const removed = taints.filter(({ remove }) => remove).length;
    const outcome =
      call.flags.overwrite || (removed > 0 && removed < taints.length)
        ? 'modified'
        : removed > 0
          ? 'untainted'
          : 'tainted';
    return onNodes(call, targets, (node, item) => {
      for (const each of taints) checkTaint(call, node, each);
      return [report(call, item, outcome, ...taints.map((each) => ({ taint: { node: node.name, ...each } })))];
    });
  },
};
