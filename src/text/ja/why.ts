import type { Catalog } from '../catalog';
import { counted, listed } from './common';
import { ja } from './phrase';
import { figures } from './why-figures';
import { when } from './why-when';

export const why: Catalog['why'] = {
  label: '説明',
  latest: '最新の判断',
  picked: '判断',
  close: '説明を閉じる',
  figures,
  when,
  at: (time) => `${time} 時点`,
  decidedAt: (time) => `${time} に決定`,
  earlier: (count) => `これまでの判断 ${counted(count, '件')}`,
  clear: '選択を解除',
  explainNow: '現在の状態を説明',
  goTo: (time) => `${time} へ移動`,
  nothingYet:
    'オートスケーラーはまだ何も判断していません。「再生」を押すか、ワークロード、Pod、ノードを選んでください。',
  noPeeking: '答えが見えてしまうので、予想を選ぶまで説明を隠しています。',
  absent: 'この時点には存在しません。タイムラインを動かすか、別のものを選んでください。',
  outcomes: { pass: '通過:', hold: '制限:', note: '補足:' },
  left: (countdown) => `残り ${countdown}`,
  until: (time) => `${time} まで`,
  chosen: '採用',
  phases: '負荷の急増から増強までの時間',
  inLogs: '実際のクラスタのログ',
  wholeMessage: '全文',
  remedies: '対処方法',
  apply: '適用',
  applyLabel: (remedy) => `適用: ${remedy}`,
  checkNow: '現状を確認',
  applied: '適用済み',
  rollout: {
    deleteStuck: (pods) =>
      ja`StatefulSet は Pending の Pod を更新しないため、${pods.length > 3 ? `Pending の Pod ${pods.length} 個` : listed(pods)}も削除する`,
    oneUnavailable: '追加の Pod 用の空きがなくてもロールアウトが進むよう、maxUnavailable: 1 も設定する',
    nextRun: '次回の実行から反映される',
    deleteJob: '続けて、古いテンプレートのまま次回の実行を妨げている未完了の Job を削除する',
  },
  feed: {
    title: '判断の履歴',
    empty: '実行が進むと、ここに判断が表示されます。',
    noMatch: 'フィルタに一致する判断はまだありません。',
    anyController: '全種類',
    anyObject: '全対象',
    byController: 'オートスケーラーで絞り込む',
    byObject: '対象で絞り込む',
    controllers: { Scheduler: 'スケジューラー', User: '操作' },
    actionsOnly: '何もしなかった判断を隠す',
    repeats: (count, lastTime) => `${counted(count, '回')}、最後は ${lastTime}`,
    repeatsLater: 'この後も継続',
    newer: (count) => `新しい判断 ${counted(count, '件')}`,
  },
};
