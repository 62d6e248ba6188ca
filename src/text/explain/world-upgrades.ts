import type { UpgradeEvidence } from '../../engine/cloud/upgrade-state';
import type { Catalog } from '../catalog';
import type { Explanation, Step } from '../explanation';
import { hold, note } from './parts';

export function explainUpgrade(evidence: UpgradeEvidence, t: Catalog): Explanation {
  const { stage, pool, node, surge, until } = evidence;
  const words = t.world.upgrade;
  const waiting = new Map(Object.entries(words.until)).get(stage);
  const steps: Step[] = waiting && until !== null ? [hold(waiting, until)] : [];
  if (stage === 'started' || stage === 'running') {
    steps.push(note(surge ? words.surge(surge.maxSurge, surge.maxUnavailable) : words.blueGreen));
    if (surge?.maxUnavailable) steps.push(note(words.inPlace));
  }
  const changes = [{ pool: { name: pool, upgradeSettings: { maxUnavailable: 1 } } }];
  const canRecreate = stage === 'noCapacity' && surge?.maxUnavailable === 0 && evidence.isConfigurable;
  return {
    title: words.title(node || pool),
    sentence: words.stages[stage](evidence),
    steps,
    remedies: canRecreate ? [{ text: words.allowUnavailable, changes }] : [],
  };
}
