import type { Catalog } from '../catalog';
import { counted, nodeCount, podCount } from './common';
import { ja } from './phrase';

export const figures: Catalog['why']['figures'] = {
  whyPods: (count) => `${podCount(count)}の理由`,
  whyMoreNodes: (count) => `${nodeCount(count)}を追加する理由`,
  pending: '空きのない Pod',
  packed: '必要なノード',
  whyUnneeded: '不要と判定された理由',
  whyRemoved: '削除される理由',
  whyStays: '残る理由',
  measured: (metric) => ja`${metric}の測定値`,
  recounted: '全 Pod で再計算',
  tolerance: '許容範囲',
  outside: (low, high) => `${low}〜${high} の外`,
  inside: (low, high) => `${low}〜${high} の中`,
  formula: '計算式',
  roundedUp: '切り上げ',
  within: (count, min, max) => ja`${count}（${min}〜${max} の範囲内）`,
  window: '安定化',
  holds: (count) => ja`${count}を維持`,
  limits: { TooManyReplicas: '最大値', TooFewReplicas: '最小値', rate: '変化量の制限' },
  requested: { cpu: 'CPU リクエスト', memory: 'メモリリクエスト', gpu: 'GPU リクエスト' },
  below: (share, threshold) => `${share}（${threshold} 未満）`,
  atMost: (share, threshold) => `${share}（${threshold} 以下）`,
  notBelow: (share, threshold) => `${share}（${threshold} 以上）`,
  ofAllocatable: '割り当て可能量のうち',
  podsToMove: '移動する Pod',
  fitElsewhere: (count) => (count > 0 ? `${counted(count, '個')}（移動先あり）` : 'なし'),
  unneededFor: '不要だった時間',
};
