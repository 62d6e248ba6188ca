import { DAY, HOUR, MINUTE } from '../../kube/duration';
import type { Catalog } from '../catalog';
import { formatNumber } from '../format';
import { ja } from './phrase';

/** `3 台`, `1,200 件`. */
export const counted = (count: number, counter: string): string => `${formatNumber(count)} ${counter}`;
export const podCount = (count: number): string => `Pod ${counted(count, '個')}`;
export const nodeCount = (count: number): string => `ノード ${counted(count, '台')}`;
export const replicaCount = (count: number): string => counted(count, 'レプリカ');
export const podsOf = (count: number, app: string): string => ja`${app}の${podCount(count)}`;

export const listed = (items: readonly string[]): string => items.join('、');

export const resourceName = (resource: string): string =>
  resource === 'cpu' ? 'CPU' : resource === 'memory' ? 'メモリ' : resource;

/** A length of time: `45 秒`, `10 分`, `1.5 時間`, `8 日`. */
export function span(seconds: number): string {
  const inUnits = (unit: number, name: string): string => counted(Number((seconds / unit).toFixed(1)), name);
  if (seconds >= 2 * DAY) return inUnits(DAY, '日');
  if (seconds >= HOUR) return inUnits(HOUR, '時間');
  return seconds >= 2 * MINUTE || seconds === MINUTE ? inUnits(MINUTE, '分') : counted(seconds, '秒');
}

const asSentence = (text: string): string => (/[。！？]$/.test(text) ? text : `${text}。`);

export const common: Catalog['common'] = {
  span,
  listed,
  enumerated: listed,
  // A remedy has no full stop of its own, so one is set between two.
  sentences: (sentences) => sentences.reduce((text, next) => (text === '' ? next : asSentence(text) + next), ''),
  asSentence,
  until: (text, clock) => `${text.replace(/。$/, '')}（${clock} まで）`,
  remedy: (text) => `対処: ${text}`,
  controllers: {
    HPA: 'HPA',
    VPA: 'VPA',
    MPA: 'MPA',
    CA: 'CA',
    NAP: 'NAP',
    Scheduler: 'Pod',
    Kubelet: 'ノード',
    Workload: 'アプリ',
    Cloud: 'GCP',
    User: '操作',
  },
  autoscalerNames: {
    HPA: '水平 Pod オートスケーラー',
    VPA: '垂直 Pod オートスケーラー',
    MPA: '多次元 Pod オートスケーラー',
    CA: 'クラスタオートスケーラー',
    NAP: 'ノードの自動プロビジョニング',
  },
};
