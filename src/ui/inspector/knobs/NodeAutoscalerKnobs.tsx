import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { resolveRules } from '../../../gke/rules';
import { formatMemory, formatNumber } from '../../../text/format';
import { textOf } from '../../kit/form/draft';
import { checkedChange, refusedAt, type SubmitResult } from '../../kit/form/submit-result';
import { usePaced } from '../../state/hooks/use-paced';
import { useFullText } from '../../state/full-text';
import { checkMemoryUnits } from './changes';
import type { SettingsProps } from './ClusterKnobs';
import { parseCount, parsePercent, parseSeconds } from './parse';
import { TypedKnob } from './typed';

/** Each profile has parameters of its own. */
const SCALE_DOWN_PARAMETERS = {
  balanced: { threshold: 'caUtilizationThreshold', wait: 'caUnneededSeconds' },
  'optimize-utilization': { threshold: 'caOptimizedThreshold', wait: 'caOptimizedUnneededSeconds' },
} as const;

export function ScaleDownKnobs({ settings }: SettingsProps): ReactNode {
  const t = useFullText();
  const { knobs } = t.inspector;
  const rules = resolveRules(settings.rules, settings.parameters);
  const { threshold, wait } = SCALE_DOWN_PARAMETERS[settings.profile];
  const set = (name: string, value: number): SubmitResult =>
    checkedChange('cluster', { parameters: { [name]: value } }, t);
  function setThreshold(typed: string): SubmitResult {
    const percent = parsePercent(typed);
    const isShare = typeof percent === 'number' && percent >= 0 && percent <= 100;
    return isShare ? set(threshold, percent / 100) : refusedAt([], knobs.needsPercent);
  }
  function setWait(typed: string): SubmitResult {
    const seconds = parseSeconds(typed);
    return seconds === null ? refusedAt([], knobs.needsTimeUnit) : set(wait, seconds);
  }
  return (
    <>
      <TypedKnob text={knobs.threshold} value={`${formatNumber(100 * rules[threshold])}%`} build={setThreshold} />
      <TypedKnob text={knobs.unneeded} value={t.common.span(rules[wait])} build={setWait} />
    </>
  );
}

export function LimitKnobs({ settings }: SettingsProps): ReactNode {
  const t = useFullText();
  const { cluster, form } = t.controls;
  const { cpuMilli = 0, memoryBytes = 0 } = usePaced(useShallow(({ view }) => view?.totals.capacity)) ?? {};
  const used = { cpu: formatNumber(cpuMilli / 1000), memory: formatMemory(memoryBytes) };
  if (settings.mode === 'autopilot') return null;
  const set = (resourceLimits: object): SubmitResult =>
    checkMemoryUnits(resourceLimits, {}, t) ?? checkedChange('cluster', { resourceLimits }, t);
  return (['cpu', 'memory'] as const).map((resource) => (
    <TypedKnob
      key={resource}
      text={cluster[`${resource}Limit`]}
      value={textOf(settings.resourceLimits[resource])}
      unit={t.inspector.inUse(used[resource])}
      placeholder={form.none}
      build={(typed) => set({ [resource]: parseCount(typed) ?? null })}
    />
  ));
}
