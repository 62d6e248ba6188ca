import { sum } from 'es-toolkit';
import {
  Ban,
  CircleArrowUp,
  CloudOff,
  Eraser,
  Lock,
  LockOpen,
  LogOut,
  Pencil,
  PowerOff,
  Shield,
  Tag,
  Trash2,
} from 'lucide-react';
import { formatTaint, type Taint, type TaintEffect } from '../../../kube/taints';
import { ANNOTATION, isSystemKey, TAINT } from '../../../kube/well-known';
import type { NodeTarget } from '../../../scenario/action-body';
import type { Change } from '../../../scenario/actions';
import { DEFAULT_UPGRADE } from '../../../scenario/upgrade-settings';
import { editMark, editPool } from '../../inspector/controls/edit';
import type { Pool } from '../../inspector/controls/lookups';
import { entry, group, isAutopilot, type Context, type Entry, type Section } from './entry';
import { fault } from './faults';

/** The key that Kubernetes' documentation uses for nodes that are set aside. */
const TAINT_KEY = 'dedicated';

function marks(target: NodeTarget, pool: string, taints: readonly Taint[], context: Context): Section {
  if (isAutopilot(context)) return [];
  const taint = (effect: TaintEffect): Change[] => [{ taint: { ...target, key: TAINT_KEY, value: pool, effect } }];
  const removals = taints.map((each) => ({
    id: `untaint ${formatTaint(each)}`,
    label: context.words.untaint(formatTaint(each)),
    icon: Eraser,
    changes: [{ taint: { ...target, key: each.key, effect: each.effect, remove: true } }],
  }));
  return [
    entry(context, 'taintEvict', Ban, { chip: 'taint', changes: taint('NoExecute') }),
    group(context, 'marks', Tag, [
      entry(context, 'taintBar', Ban, { changes: taint('NoSchedule') }),
      entry(context, 'customTaint', Ban, { open: () => editMark('taint', target) }),
      entry(context, 'label', Tag, { open: () => editMark('label', target) }),
      ...removals,
    ]),
  ];
}

/** A node outside the frame's scope has no view, so it is offered both halves of each pair. */
export function nodeSections(node: string, context: Context): Section[] {
  const target = { node };
  const live = context.view.nodes.find(({ name }) => name === node);
  const key = ANNOTATION.scaleDownDisabled;
  const isProtected = live && live.annotations[key] === 'true';
  const taints = live?.ownTaints.filter((taint) => !isSystemKey(taint.key) && taint.key !== TAINT.deletionCandidate);
  return [
    [
      !live?.unschedulable && entry(context, 'cordon', Lock, { changes: [{ cordon: target }] }),
      live?.unschedulable !== false && entry(context, 'uncordon', LockOpen, { changes: [{ uncordon: target }] }),
      entry(context, 'drain', LogOut, { changes: [{ drain: target }] }),
    ],
    [
      ...marks(target, node.replace(/-\d+$/, ''), taints ?? [], context),
      !isProtected &&
        !isAutopilot(context) &&
        entry(context, 'protect', Shield, {
          says: context.words.effects.protect,
          changes: [{ annotate: { node, key, value: 'true' } }],
        }),
      isProtected !== false &&
        !isAutopilot(context) &&
        entry(context, 'unprotect', Shield, { changes: [{ annotate: { node, key, remove: true } }] }),
    ],
    [
      entry(context, 'fail', PowerOff, { chip: 'fault', changes: [{ failNode: target }] }),
      entry(context, 'reclaim', CloudOff, { changes: [{ reclaim: target }] }),
    ],
  ];
}

function upgrade({ name, upgradeSettings }: Pool, context: Context): Entry {
  const { effects } = context.words;
  const live = context.view.pools.find((pool) => pool.name === name);
  const nodes = sum([...(live?.nodesByZone.values() ?? [])]);
  const { strategy, maxSurge, maxUnavailable } = { ...DEFAULT_UPGRADE, ...upgradeSettings };
  return entry(context, 'upgrade', CircleArrowUp, {
    refusal: live?.upgrade ? effects.upgrading : nodes === 0 ? effects.noNode : undefined,
    says: strategy === 'SURGE' ? effects.surges(nodes, maxSurge, maxUnavailable) : effects.blueGreen(nodes),
    changes: [{ upgrade: { pool: name } }],
  });
}

export function poolSections(pool: string, context: Context): Section[] {
  const existing = context.config.pools.find(({ name }) => name === pool);
  if (!existing || !context.shows('pools')) return [];
  const target = { pool };
  const isOwn = !isAutopilot(context);
  return [
    [
      isOwn && entry(context, 'editThis', Pencil, { open: () => editPool(existing) }),
      ...marks(target, pool, existing.taints ?? [], context),
    ],
    [
      entry(context, 'cordon', Lock, { changes: [{ cordon: target }] }),
      entry(context, 'uncordon', LockOpen, { changes: [{ uncordon: target }] }),
      entry(context, 'drain', LogOut, { changes: [{ drain: target }] }),
      upgrade(existing, context),
    ],
    [
      entry(context, 'failOldest', PowerOff, { changes: [{ failNode: target }] }),
      entry(context, 'reclaimOldest', CloudOff, { changes: [{ reclaim: target }] }),
      fault('stockout', target, context),
    ],
    [isOwn && entry(context, 'remove', Trash2, { changes: [{ delete: { kind: 'NodePool', name: pool } }] })],
  ];
}
