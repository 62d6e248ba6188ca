import type { Catalog } from '../catalog';
import { knob } from '../knob';
import { ja } from './phrase';

export const cluster: Catalog['controls']['cluster'] = {
  name: 'クラスタ',
  title: 'クラスタの設定',
  help: '変更はこの時点から適用されます。',
  pages: { general: '全般', world: 'ノードと遅延', hpa: 'HPA', vpa: 'VPA', ca: 'CA', nap: 'NAP' },
  on: 'オン',
  off: 'オフ',
  autoProvisioning: knob(
    '自動プロビジョニング',
    'Pending の Pod に合うプールがなければ、新しく作成します。無効にするとリソース上限も消去されます。',
  ),
  limits: knob('リソース上限', 'マシン全体の容量で数え、手動で作成したものを含むすべてのプールに適用されます。'),
  cpuLimit: knob('CPU の上限', '例: 64', 'vCPU'),
  memoryLimit: knob('メモリの上限', '例: 256Gi', 'バイト'),
  gpuLimits: 'GPU の上限',
  gpuLimit: (type) => knob(type, 'GPU の合計数。'),
  profile: knob('プロファイル', 'optimize-utilization は Pod を詰めて配置し、ノードを早めに削除します。'),
  rules: knob('ルールセット', '現在の GKE か、2021 年当時の GKE かを選びます。'),
  version: knob('Kubernetes バージョン', 'HPA ごとの許容範囲は 1.35 から、0 へのスケールは 1.37 から使えます。'),
  zones: knob('ゾーン', 'カンマ区切り。自動作成されるプールと、ゾーン未指定のプールに使います。'),
  autoProvisioningZones: knob('新しいプールのゾーン', 'カンマ区切り。空欄ならクラスタのゾーンを使います。'),
  needsZone: 'ゾーンを 1 つ以上指定してください。',
  parameters: knob('パラメータ', 'すべての遅延としきい値、およびその根拠。'),
  changed: (count) => (count > 0 ? `${count} 件変更` : '標準'),
  start: knob('開始条件', 'システム Pod、履歴、シードなど、実行開始時の状態。'),
  basisHelp:
    '実測: 実際のオープンソース版コントローラーで確認した値。公開: Google かアップストリームが公開している値。推定: 独自に見積もった値。グレーの値はルールセットによるものです。',
  bases: {
    recorded: knob('実測', '実際のオープンソース版コントローラーで確認した値です。'),
    documented: knob('公開', 'Google かアップストリームが公開している値です。'),
    assumed: knob('推定', '独自に見積もった値です。'),
  },
  units: { seconds: '秒', ratio: '比率', count: '整数', millicores: 'ミリコア', MiB: 'MiB' },
  reset: (name, value) => ja`${name}を${value}に戻す`,
};
