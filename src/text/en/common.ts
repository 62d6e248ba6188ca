import { DAY, HOUR, MINUTE } from '../../kube/duration';
import { formatNumber } from '../format';

/** `1 pod`, `3 pods`. */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

/** `a, b and c`. */
export const listed = (items: readonly string[]): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;

/** A length of time: `45 s`, `10 min`, `1.5 h`, `8 days`. */
export function span(seconds: number): string {
  if (seconds >= 2 * DAY) return counted(Number((seconds / DAY).toFixed(1)), 'day');
  if (seconds >= HOUR) return `${Number((seconds / HOUR).toFixed(1))} h`;
  if (seconds >= 2 * MINUTE || seconds === MINUTE) return `${Number((seconds / MINUTE).toFixed(1))} min`;
  return `${formatNumber(seconds)} s`;
}

export const common = {
  span,
  listed,
  /** `a, b, c`. */
  enumerated: (items: readonly string[]): string => items.join(', '),
  sentences: (sentences: readonly string[]): string => sentences.join(' '),
  asSentence: (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`),
  until: (text: string, clock: string): string => `${text.replace(/\.$/, '')} (until ${clock})`,
  remedy: (text: string): string => `To change it: ${text}`,
  controllers: {
    HPA: 'HPA',
    VPA: 'VPA',
    MPA: 'MPA',
    CA: 'CA',
    NAP: 'NAP',
    Scheduler: 'Pod',
    Kubelet: 'Node',
    Workload: 'App',
    Cloud: 'Cloud',
    // Scripted actions have this badge too.
    User: 'Action',
  },
  autoscalerNames: {
    HPA: 'Horizontal Pod Autoscaler',
    VPA: 'Vertical Pod Autoscaler',
    MPA: 'Multidimensional Pod Autoscaler',
    CA: 'Cluster autoscaler',
    NAP: 'Node auto-provisioning',
  },
};

/** `500m of CPU`, but `12 CPU`, which names its resource already. */
export const amountOf = (amount: string, resource: string): string =>
  amount.endsWith(' CPU') ? amount : `${amount} of ${resource}`;
