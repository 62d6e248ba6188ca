import { DAY, toSeconds } from '../kube/duration';
import { countField, shareField, wholeSecondsField } from '../kube/schema/fields';
import { broken } from '../kube/schema/problem';
import { atMostOne, ruled } from '../kube/schema/rules';
import { z } from '../kube/schema/zod';

export const UPGRADE_STRATEGIES = ['SURGE', 'BLUE_GREEN'] as const;

const LONGEST_SOAK = 7 * DAY;

const blueGreenFields = {
  /** Blue-green: how many old nodes are drained at once. By default 1. With 0, none is. */
  batchNodeCount: countField,
  /** Blue-green: the same as a share. */
  batchPercentage: shareField,
  /** Blue-green: the wait after each batch. By default `0s`. */
  batchSoakDuration: wholeSecondsField,
  /** Blue-green: the wait after the last batch, before the old nodes are deleted. By default `1h`. */
  nodePoolSoakDuration: wholeSecondsField,
};

export const DEFAULT_UPGRADE = {
  strategy: 'SURGE',
  maxSurge: 1,
  maxUnavailable: 0,
  batchNodeCount: 1,
  batchSoakDuration: '0s',
  nodePoolSoakDuration: '1h',
} as const;

export const upgradeSettingsField = ruled(
  z
    .strictObject({
      /** By default `SURGE`. */
      strategy: z.enum(UPGRADE_STRATEGIES),
      /** Extra nodes at once, in a zone. By default 1. */
      maxSurge: countField,
      /** Nodes that are recreated in place at once, in a zone. By default 0. */
      maxUnavailable: countField,
      ...blueGreenFields,
    })
    .partial(),
  (given, report) => {
    for (const field of ['batchSoakDuration', 'nodePoolSoakDuration'] as const)
      if (toSeconds(given[field] ?? 0) > LONGEST_SOAK) report(broken('soaksTooLong'), field);
    if (given.strategy === 'BLUE_GREEN') return atMostOne(given, ['batchNodeCount', 'batchPercentage'], report);
    if (given.maxSurge === 0 && !given.maxUnavailable) report(broken('noUpgradeRoom'), 'maxSurge');
    for (const field of Object.keys(given)) if (field in blueGreenFields) report(broken('needsBlueGreen'), field);
  },
);
export type UpgradeSettings = z.infer<typeof upgradeSettingsField>;
