import type { UsagePart } from '../../scenario/assumed-usage';
import type { Catalog } from '../catalog';
import { knob } from '../knob';
import { listed } from './common';
import { ja } from './phrase';

export const usageParts = (parts: UsagePart[]): string =>
  listed(parts.map((part) => ({ load: '負荷', cpu: 'CPU 使用量', memory: 'メモリ使用量' })[part]));

export const analysis: Catalog['analysis'] = {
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
  noRequests: 'リクエストなし',
  worstApp: (figure) => `${figure}（最も悪いアプリ）`,
  apps: (names, others) => (others > 0 ? `${names.join('、')} ほか ${others} 件` : listed(names)),
  assumedUsage: {
    note: (apps, parts) =>
      ja`${apps}の${usageParts(parts)}は Scalescope が仮定した値のため、この結果は実際のクラスタを表していません。`,
    remedy: (parts) =>
      `「kubectl top pods --containers」の出力${parts.includes('load') ? 'とトラフィックの CSV ' : ''}をインポートしてください。`,
    restsOnIt: 'これは仮定の使用量に基づいています。',
  },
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
