import type { classControls as english } from '../en/controls-classes';
import { knob } from '../knob';

export const classControls: typeof english = {
  edit: '優先順位と統合',
  priorities: knob('優先順位', '試すマシンを希望順に並べます。ファミリーかタイプの一方を指定します。'),
  family: knob('マシンファミリー'),
  type: knob('マシンタイプ'),
  minCores: knob('最小サイズ', undefined, 'vCPU'),
  capacity: knob('プロビジョニング'),
  score: knob('スコア'),
  any: '指定なし',
  spot: 'Spot',
  onDemand: 'オンデマンド',
  quota: knob('割り当て不足', 'プロジェクトの割り当てが尽きるため、ほかのゾーンは試されません。'),
  consolidation: '統合',
  threshold: knob('削除のしきい値', 'ノードのうちリクエストされている割合。', '%'),
  delay: knob('不要な状態の継続', '空欄ならプロファイルに従います。', '分'),
  usage: 'アプリに適用するには、クラスのメニューで「アプリに適用」を選びます。',
  buffer: {
    row: (name) => `${name} のバッファ`,
    about: 'アプリと同じ Pod を置ける予備の容量です。2 つの量のうち大きいほうを確保します。',
    replicas: knob('予備の Pod 数'),
    percentage: knob('Pod 数に対する割合', undefined, '%'),
    cpu: knob('CPU の上限', '予備の Pod すべての合計。'),
  },
};
