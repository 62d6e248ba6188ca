import type { Catalog } from '../catalog';
import { knob } from '../knob';

export const analysis: Catalog['analysis'] = {
  button: '比較',
  title: '比較とチューニング',
  help: '実行全体の結果を見たり、同じトラフィックで別の設定を試したり、最適な設定を探したりできます。',
  notLoaded: 'この部分を読み込めませんでした。接続を確認して、もう一度お試しください。',
  tabs: { report: 'レポート', compare: '比較', tune: 'チューニング' },
  length: knob('実行の長さ'),
  badLength: '45m、2h、7d のような形式で入力してください。',
  goal: {
    servedPercent: knob('最低処理率', undefined, '%'),
    latencyP95Ms: knob('p95 の上限', undefined, 'ms'),
    longestWaitSeconds: knob('最長の待ち時間', 'Pending とキュー。'),
  },
  latencyGoal: knob('レイテンシ目標', undefined, 'ms'),
  badGoal: {
    servedPercent: '0〜100 のパーセントを入力してください（例: 99.9）。',
    latencyP95Ms: '0 より大きいミリ秒を入力してください（例: 300）。',
    longestWaitSeconds: '90s や 10m のような形式で入力してください。',
  },
  running: '実行中…',
  cancel: 'キャンセル',
  cancelled: 'キャンセルしました。',
  failed: (message) => `実行に失敗しました: ${message}`,
  workerNotLoaded: 'ワーカーを読み込めませんでした。',
  again: '再実行',
  show: (clock) => `${clock} を表示`,
  showAll: (items) => `${items} 件すべて表示`,
  figures: {
    cost: 'コスト',
    costPerHour: '終了時の時間単価',
    servedPercent: 'リクエスト処理率',
    requestsFailed: '失敗したリクエスト',
    latencyP95Ms: 'レイテンシ p95',
    secondsOverLatencyGoal: 'レイテンシ目標の超過',
    pendingPodSeconds: 'Pending の時間',
    longestWaitSeconds: '最長の待ち時間',
    evictions: '退避',
    oomKills: 'OOM Kill',
  },
};
