import type { Catalog } from '../catalog';
import { formatNumber } from '../format';
import { knob } from '../knob';
import { counted, listed, resourceName } from './common';
import { autoscalerControls } from './controls-autoscalers';
import { clusterControls } from './controls-cluster';
import { lifecycle } from './controls-lifecycle';
import { placementControls } from './controls-placement';
import { workloadControls } from './controls-workloads';
import { ja } from './phrase';

type Controls = Catalog['controls'];

const form: Controls['form'] = {
  add: '追加',
  apply: '適用',
  cancel: 'キャンセル',
  remove: '削除',
  advanced: '詳細設定',
  pages: 'フォームの項目',
  none: 'なし',
  notSet: '未設定',
  forGood: '無期限',
  key: 'キー',
  value: '値',
  name: knob('名前', '英小文字、数字、ハイフン。'),
  namespace: knob('Namespace', 'kube-system の Pod は移動されにくくなります。'),
  create: (kind) => ja`${kind}を作成`,
  edit: (kind, name) => ja`${kind} ${name}を編集`,
  forApp: (what, app) => ja`${app}の${what}`,
  addTo: (group) => ja`${group}に追加`,
  removeFrom: (group, position) => ja`${group}の${position}番目を削除`,
  removeNamed: (name) => ja`${name}を削除`,
  unknownZone: (zone, meant) =>
    ja`Google Cloud にゾーン${zone}はありません。` + (meant === null ? '' : ja`${meant}の誤りではありませんか。`),
  zoneElsewhere: (zone, zones) =>
    ja`${zone}はこのクラスタのリージョンのゾーンではありません。${zones.join(', ')}から選んでください。`,
  aboveMaxNodes: (nodes, max) =>
    `${nodes} ノードはプールの最大値 ${max} を超えています。数を減らすか、最大値を上げてください。`,
  needsMemoryUnit: (amount) =>
    `このままではバイト単位になります。${amount}Mi や ${amount}Gi のように単位を付けてください。`,
  nameTaken: (name) => ja`名前${name}はすでに使われています。`,
  repeatedKey: (key) => ja`キー${key}が重複しています。最後のものだけが有効です。`,
  notApplied: (problem, others) =>
    `何も変更していません。${problem}${others > 0 ? `（ほか ${counted(others, '件')}の問題）` : ''}`,
};

const range = (min: number, max: number): string => `${formatNumber(min)}〜${formatNumber(max)}`;

const panel: Controls['panel'] = {
  workloads: 'ワークロード',
  pools: 'ノードプール',
  addWorkload: 'ワークロードを追加',
  addPool: 'ノードプールを追加',
  noWorkloads: 'まだ何も動いていません。ワークロードを追加するか、マニフェストをページ上に貼り付けてください。',
  noPools: 'Pod を動かす場所がありません。プールを追加するか、自動プロビジョニングを有効にしてください。',
  moreFor: (name) => ja`${name}のその他の操作`,
  target: (metric, owner) =>
    knob(ja`${resourceName(metric)}の目標値`, `${owner}: この値に近づくように Pod を増減します。`),
  bounds: (owner) => knob('レプリカ数', `${owner}: Pod 数の最小値と最大値です。`),
  range,
  replicas: knob('レプリカ数', '実行する Pod の数です。'),
  requests: knob('リクエスト', 'マニフェストで各 Pod に予約する CPU とメモリです。'),
  podRequests: knob(
    'リクエスト',
    'Pod が現在予約している量の平均です。VPA や LimitRange はマニフェストの値を上書きします。',
  ),
  inManifest: 'マニフェストの値',
  noRequests: 'なし',
  vpaMode: knob('VPA のモード', 'VPA が推奨値を適用するかどうかと、その方法です。'),
  addAutoscaler: {
    HPA: knob('+ HPA', '水平 Pod オートスケーラー: Pod の数を増減します。'),
    VPA: knob('+ VPA', '垂直 Pod オートスケーラー: Pod のサイズを変えます。'),
    MPA: knob('+ MPA', '多次元 Pod オートスケーラー: Pod の数は CPU に、サイズはメモリに合わせます。'),
  },
  affinity: (isSet) => knob(isSet ? 'アフィニティ ✓' : '+ アフィニティ', 'Pod がどのノードを求めるかを指定します。'),
  tolerations: (count) =>
    knob(
      count > 0 ? `Toleration ${counted(count, '件')}` : '+ Toleration',
      'どの Taint のあるノードを使えるかを指定します。',
    ),
  contested: (resources) =>
    ja`HPA と VPA がどちらも${listed(resources.map(resourceName))}を対象にしており、互いに干渉します。対象のリソースを分けるか、MPA を使ってください。`,
  editPool: knob('編集', 'マシンタイプ、ゾーン、サイズ、自動スケーリングの範囲。'),
  nodeRange: ({ minNodes, maxNodes, total }, zones) =>
    `${range(minNodes, maxNodes)} 台${zones > 1 ? (total ? `（${zones} ゾーンの合計）` : ` × ${zones} ゾーン`) : ''}`,
  fixedSize: '固定サイズ',
  spot: 'Spot',
  preemptible: 'プリエンプティブル',
};

const menu: Controls['menu'] = {
  behaviour: knob('動作…', '1 件あたりの CPU、メモリ、起動、キュー。'),
  spread: knob('分散…', 'ゾーンやノードへの分散と、ほかの Pod との位置関係。'),
  eviction: knob('優先度と退避…', '退避の順序と、ノードの削除を妨げる設定。'),
  budget: knob('PDB…', '同時に退避できる Pod の数。'),
  scale: knob('スケール…', 'レプリカ数を手動で設定します。'),
  restart: knob('ローリング再起動', 'すべての Pod を少しずつ置き換えます。'),
  reapply: knob('マニフェストを再適用', 'デプロイと同様に、レプリカ数も適用します。'),
  killPod: knob('Pod を強制終了', '最も古い Pod が即座に停止します。'),
  leak: (amount) => knob('メモリリークを起こす', ja`各 Pod で毎分${amount}リークします。`),
  stopLeak: knob('メモリリークを止める'),
  removeWorkload: knob('ワークロードを削除', 'Pod とオートスケーラーも削除します。'),
  failNode: knob('ノード障害を起こす', '最も古いノードが応答しなくなります。'),
  reclaim: knob('ノードを回収', 'Spot と同様に Compute Engine が回収します。'),
  stockout: knob('在庫切れ…', '新しいマシンを確保できなくなります。'),
  cordonPool: knob('全ノードを cordon', '新しい Pod が配置されなくなります。'),
  uncordonPool: knob('全ノードの cordon を解除'),
  drainPool: knob('全ノードをドレイン', 'cordon して Pod を退避させます。'),
  removePool: knob('プールを削除', 'ノードもすべて削除します。'),
};

export const controls: Controls = {
  lifecycle,
  form,
  panel,
  menu,
  ...workloadControls,
  ...placementControls,
  ...autoscalerControls,
  ...clusterControls,
};
