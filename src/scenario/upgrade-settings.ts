import { DAY, toSeconds } from '../kube/duration';
import { countField, shareField, wholeSecondsField } from '../kube/schema/fields';
import { broken } from '../kube/schema/problem';
import { atMostOne, ruled } from '../kube/schema/rules';
import { z } from '../kube/schema/zod';

export const UPGRADE_STRATEGIES = ['SURGE', 'BLUE_GREEN'] as const;

const LONGEST_SOAK = 7 * DAY;

const blueGreenFields = {
  /** How many old nodes are drained at once, as a count or a share. With 0, none is. */
  batchNodeCount: countField,
  batchPercentage: shareField,
  batchSoakDuration: wholeSecondsField,
  /** The wait after the last batch, before the old nodes are deleted. */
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
      strategy: z.enum(UPGRADE_STRATEGIES),
      /** Both count in each zone. */
      maxSurge: countField,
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
