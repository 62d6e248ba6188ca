import type { UpgradeEvidence, UpgradeStage } from '../../engine/cloud/upgrade-state';
import { grouped } from '../format';
import { counted, span } from './common';

export const upgrade = {
  title: (name: string): string => `${name}: upgrade`,
  stages: {
    started: ({ pool, total }) => `The upgrade of ${pool} begins. It replaces ${counted(total, 'node')}.`,
    running: ({ pool, done, total }) => grouped`${pool} is being upgraded. Nodes replaced: ${done} of ${total}.`,
    finished: ({ pool, seconds }) => `The upgrade of ${pool} is finished, after ${span(seconds)}.`,
    awaitsNode: ({ node }) => `${node} is being upgraded. It keeps its pods until its replacement is Ready.`,
    noCapacity: ({ pool }) => `The upgrade of ${pool} waits: the zone has no machine for a new node.`,
    draining: ({ node }) => `${node} is cordoned and drained for the upgrade, and is deleted once its pods have left.`,
    forced: ({ node, pods }) =>
      `The upgrade’s wait is over, so ${counted(pods, 'pod')} on ${node} had to go, whatever the budgets allow.`,
    newNode: ({ node }) => `${node} replaces an old node. The autoscaler leaves it alone until that is done.`,
    awaitsBatch: ({ node }) => `${node} is cordoned. The old nodes are drained in batches, and deleted together.`,
    soaking: ({ pool }) => `The old nodes of ${pool} are kept, and billed, for the soak time.`,
    deleting: ({ node }) => `${node} is deleted once its pods have stopped.`,
  } satisfies Record<UpgradeStage, (evidence: UpgradeEvidence) => string>,
  until: {
    awaitsNode: 'The new node is booting',
    draining: 'Budgets and grace periods count for one hour. Then the pods are forced out',
    awaitsBatch: 'The last batch is soaking',
    soaking: 'After the soak, the remaining pods are deleted despite their budgets',
  },
  surge: (maxSurge: number, maxUnavailable: number): string =>
    grouped`One zone at a time, with maxSurge ${maxSurge} and maxUnavailable ${maxUnavailable}.`,
  blueGreen: 'Blue-green: the pool has twice its nodes until the old ones are deleted.',
  inPlace: 'A node that is recreated in place is drained before there is new room, so its pods may be Pending.',
  allowUnavailable: 'Set maxUnavailable to 1, to recreate the nodes in place. That needs no extra machine',
};
