import type { Catalog } from '../catalog';
import { formatNumber } from '../format';
import { knob } from '../knob';
import { listed, resourceName } from './common';
import { ja } from './phrase';

const range = (min: number, max: number): string => `${formatNumber(min)}〜${formatNumber(max)}`;

export const panel: Catalog['controls']['panel'] = {
  workloads: 'ワークロード',
  pools: 'ノードプール',
  noWorkloads: 'まだ何も動いていません。ワークロードを追加するか、マニフェストをページ上に貼り付けてください。',
  noPools: 'Pod を動かす場所がありません。プールを追加するか、自動プロビジョニングを有効にしてください。',
  target: (metric, owner) =>
    knob(ja`${resourceName(metric)}の目標値`, `${owner}: この値に近づくように Pod を増減します。`),
  replicas: knob('レプリカ数', '実行する Pod の数です。'),
  vpaMode: knob('VPA のモード', 'VPA が推奨値を適用するかどうかと、その方法です。'),
  addAutoscaler: {
    HPA: knob('+ HPA', '水平 Pod オートスケーラー: Pod の数を増減します。'),
    VPA: knob('+ VPA', '垂直 Pod オートスケーラー: Pod のサイズを変えます。'),
    MPA: knob('+ MPA', '多次元 Pod オートスケーラー: Pod の数は CPU に、サイズはメモリに合わせます。'),
  },
  contested: (resources) =>
    ja`HPA と VPA がどちらも${listed(resources.map(resourceName))}を対象にしており、互いに干渉します。対象のリソースを分けるか、MPA を使ってください。`,
  nodeRange: ({ minNodes, maxNodes, total }, zones) =>
    `${range(minNodes, maxNodes)} 台${zones > 1 ? (total ? `（${zones} ゾーンの合計）` : ` × ${zones} ゾーン`) : ''}`,
  fixedSize: '固定サイズ',
  spot: 'Spot',
  preemptible: 'プリエンプティブル',
};
