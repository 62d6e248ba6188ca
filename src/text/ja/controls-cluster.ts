import type { Catalog } from '../catalog';
import { formatNumber } from '../format';
import { knob } from '../knob';
import { cluster } from './controls-settings';

type Controls = Catalog['controls'];

const pool: Controls['pool'] = {
  kind: 'ノードプール',
  help: '同じ構成のマシンのグループです。',
  machine: ({ name, vcpu, memoryGiB, gpu }, price) =>
    [
      name,
      `${vcpu} vCPU`,
      `${formatNumber(memoryGiB)} GiB`,
      ...(gpu ? [`${gpu.type} × ${gpu.count}`] : []),
      `$${price.toFixed(3)}/時`,
    ].join(' · '),
  gpuType: knob('GPU', 'GPU を要求する Pod 用の Taint が付きます。'),
  gpuCount: knob('ノードあたりの GPU 数', 'マシンとは別に課金されます。', '基'),
  spot: knob('Spot', '大幅に安い代わりに、直前の通知だけで回収されることがあります。'),
  zones: knob('ゾーン', 'カンマ区切り。'),
  nodes: knob('ノード数', '開始時の台数。', '台 / ゾーン'),
  resize: knob('サイズ変更', 'ノードをすぐに増減します。', '台 / ゾーン'),
  unchanged: '変更しない',
  byZone: knob('ゾーンごとに台数を指定'),
  nodesByZone: knob('ゾーン別のノード数', 'ゾーンと、そのノード数です。'),
  autoscaling: knob(
    '自動スケーリング',
    'クラスタオートスケーラーが Pending の Pod のためにノードを追加し、不要なノードを削除します。',
  ),
  minNodes: knob('最小ノード数', 'これより減らしません。', '台 / ゾーン'),
  maxNodes: knob('最大ノード数', 'これより増やしません。', '台 / ゾーン'),
  totalLimits: knob('全ゾーンの合計で制限', '1 つのゾーンに何台でも寄せられます。'),
  totalMinNodes: knob('最小ノード数', 'これより減らしません。', '台（合計）'),
  totalMaxNodes: knob('最大ノード数', 'これより増やしません。', '台（合計）'),
  locationPolicy: knob('ロケーションポリシー', 'BALANCED はゾーン間を均等にし、ANY は在庫のあるゾーンに追加します。'),
  preemptible: knob('プリエンプティブル', 'Spot の旧方式です。ノードのラベルが異なります。'),
  diskSize: knob('ブートディスク', '100 GB なら Pod は約 44Gi をリクエストできます。', 'GB'),
  localSsds: knob('ローカル SSD', '一時ストレージをこちらに置きます。', '個'),
  maxPodsPerNode: knob('ノードあたりの Pod 数', '空欄ならクラスタの上限を使います。', '個'),
  advanced: 'Taint、ラベル、優先度',
  taints: knob('Taint', '許容しない Pod を寄せつけません。'),
  labels: knob('ラベル', 'Pod はこれを条件に指定できます。'),
  priority: knob('優先度', 'priority エクスパンダーでは、高いほうが選ばれます。'),
};

const start: Controls['start'] = {
  title: '実行の開始条件',
  help: '0:00 から適用されるため、最初から実行し直します。元に戻すこともできます。',
  submit: '適用して再実行',
  systemPods: knob('システム Pod', 'GKE 自身の Pod もノードの容量を使います。'),
  systemPodChoices: { all: 'すべて', perNode: '全ノードで動くものだけ', none: 'なし' },
  history: knob('履歴', 'VPA が学習済みの期間。例: 8d', '単位付き'),
  duration: knob('期間', 'タイムラインの最初の長さ。', '単位付き'),
  startTime: knob('0:00 の日時', 'cron のスケジュールと 1 日周期の負荷は、この時計に従います。'),
  seed: knob('シード', 'ノイズと同点時の選択を決めます。'),
  fromHere: knob(
    '現在の構成から開始',
    'これまでの操作の代わりに、現在のワークロード、オートスケーラー、プールが 0:00 から Ready の状態で存在します。',
  ),
};

const faults: Controls['faults'] = {
  inject: '発生させる',
  kinds: {
    loseZone: { label: 'ゾーン障害', help: 'ゾーン内のすべてのノードが応答しなくなります。' },
    stockout: { label: '在庫切れ', help: 'Compute Engine のマシンがなくなり、ノードの作成に失敗します。' },
    metricsOutage: { label: '指標の障害', help: 'オートスケーラーが指標を取得できなくなります。' },
    stallVpa: { label: 'VPA の停止', help: 'コントロールプレーンが再起動するまで、何も推奨しなくなります。' },
  },
  zone: knob('ゾーン', '障害が起きる場所。'),
  pool: knob('プール', '在庫切れになるプール。'),
  all: 'すべて',
  duration: knob('継続時間', '例: 10m。空欄なら終了するまで続きます。', '単位付き'),
};

export const clusterControls = { pool, cluster, start, faults };
