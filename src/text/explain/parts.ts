import type { ObjectTarget } from '../../scenario/action-body';
import type { Change } from '../../scenario/actions';
import type { Step } from '../explanation';

export const pass = (text: string): Step => ({ outcome: 'pass', text });
export const note = (text: string): Step => ({ outcome: 'note', text });
export const hold = (text: string, until?: number): Step => ({
  outcome: 'hold',
  text,
  ...(until !== undefined && { until }),
});

export const tabulated = (step: Step): Step => ({ ...step, tabulated: true });

/** A remedy's changes to the manifest that an autoscaler comes from. */
export const patchSpec = ({ source }: { source: ObjectTarget }, spec: object): Change[] => [
  { patch: { ...source, patch: { spec } } },
];
