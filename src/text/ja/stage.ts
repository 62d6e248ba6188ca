import type { Catalog } from '../catalog';
import { counted, resourceName } from './common';
import { ja } from './phrase';
import { graph } from './stage-graph';
import { pools } from './stage-pools';

type Stage = Catalog['stage'];

const charts: Stage['charts'] = {
  tabs: { label: 'グラフ', overview: '概要', cost: 'コストと容量' },
  resetZoom: 'ズームを解除',
  help: 'クリックでその時点へ移動、ドラッグでズームします。矢印キーでカーソルを動かし、Enter で移動、+ と - でズームします。',
  noValue: '–',
  cursor: (chart) => ja`${chart}のカーソル`,
  marker: (autoscaler, time, decisions) =>
    decisions > 1 ? `${time} 以降の判断 ${counted(decisions, '件')}` : ja`${time}の${autoscaler}の判断`,
  titles: {
    traffic: '負荷（rps）',
    messages: '負荷（msg/s）',
    metric: (autoscaler) => ja`${autoscaler}の指標`,
    replicas: 'レプリカ数',
    nodes: 'ノード',
    cost: 'コスト',
    totalCost: '累計コスト',
    pools: 'プール別ノード数',
    clusterCpu: 'クラスタの CPU',
    clusterMemory: 'クラスタのメモリ',
    latency: 'レイテンシ',
    backlog: 'バックログ',
    cpu: 'Pod あたりの CPU',
    memory: 'Pod あたりのメモリ',
    vertical: (autoscaler, resource) => `${autoscaler} ${resourceName(resource)}`,
  },
  lines: {
    offered: '受信',
    served: '処理',
    target: '目標',
    desired: '必要数',
    ready: 'Ready',
    pending: 'Pending の Pod',
    perHour: '1 時間あたり',
    total: '合計',
    allocatable: '割り当て可能',
    requested: 'リクエスト',
    request: 'リクエスト',
    used: '使用量',
    p95: 'p95',
    messages: 'メッセージ',
    uncapped: '制限前',
    bounds: '推奨範囲',
    evictions: '退避',
    oomKills: 'OOM Kill',
  },
};

const timeline: Stage['timeline'] = {
  label: '表示中の時点',
  hint: 'ドラッグで巻き戻し',
  backToLatest: '最新に戻る',
  jumping: (to) => `${to} へ移動中`,
  cancel: 'キャンセル',
  action: (time, description) => `${time} の操作: ${description}`,
  actions: (count, time) => `${time} 以降の操作 ${counted(count, '件')}`,
  more: (count) => `ほか ${counted(count, '件')}の操作`,
  scripted: 'シナリオの操作',
  byUser: '自分の操作',
  time: '時刻',
  move: '変更',
  goTo: 'この時点へ移動',
  remove: '操作を削除',
  badTime: '4:30、1:15:00、2h のような形式で入力してください。',
  dragHint: 'ひし形をドラッグすると時刻を変えられます。変更後の内容で再実行されます。',
};

export const stage: Stage = { graph, pools, charts, timeline };
