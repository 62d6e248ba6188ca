import type { Catalog } from '../catalog';
import { formatNumber } from '../format';
import { knob } from '../knob';
import { counted, span } from './common';
import { details } from './shell-details';
import { sharing } from './shell-sharing';

export const shell: Catalog['shell'] = {
  close: '閉じる',
  dismiss: '通知を閉じる',
  understood: 'OK',
  acted: (first, others) => (others > 0 ? `${first}ほか ${counted(others, '件')}の変更。` : first),
  script: {
    dropped: 'シナリオがこの後に予定していた負荷の変更は取り消しました。',
    delayed: 'シナリオが予定している負荷の変更は、これが終わるまで待ちます。',
  },
  alreadySo: (action) => `${action}すでにその状態のため、何も変わっていません。`,
  skipped: (length) => `どのコントローラも動かなかったため、${length}進めました。`,
  noDecision: (length) =>
    `この先 ${length}はどのコントローラも動かないため、時刻は進めていません。負荷や設定を変えてみてください。`,
  dropped: (actions) =>
    `ここから新しい展開になり、この後の操作 ${counted(actions, '件')}は取り消されました。「元に戻す」で復元できます。`,
  command: {
    title: '実際のクラスタでのコマンド',
    copy: 'コピー',
    copied: 'コピーしました',
    notCopied: '選択してコピーしてください',
  },
  top: {
    product: 'Scalescope',
    scenario: (title) => `シナリオ: ${title}`,
    loading: '読み込み中…',
    examples: 'サンプル',
    cases: '現場の事例',
    casesHelp: '自動スケーリングが予想外の動きをした事例です。開いてワークロードやノードを選ぶと、理由がわかります。',
    exampleNotLoaded: 'サンプルを読み込めませんでした。接続を確認して、もう一度お試しください。',
    newCluster: '空のクラスタを作成',
    untitled: 'マイクラスタ',
    openFile: 'ファイルを開く、マニフェストを貼り付ける…',
    download: 'YAML をダウンロード',
    restart: '0:00 からやり直す',
    play: '再生',
    pause: '一時停止',
    next: '次の判断',
    nextHelp: '次にコントローラが動く時点まで進めます。',
    speed: (speed) => `速度: ${speed}`,
    shortSpeed: (speed) => (speed === 'max' ? '最速' : `${formatNumber(speed)}×`),
    longSpeed: (speed) =>
      speed === 'max' ? '最高速' : `${formatNumber(speed)}× · ${speed === 1 ? '実時間' : `1 秒で ${span(speed)}`}`,
    undo: '元に戻す',
    redo: 'やり直す',
    import: 'インポート',
    share: '共有',
    more: 'テーマとショートカット',
    theme: 'テーマ',
    themes: { system: 'システムに合わせる', light: 'ライト', dark: 'ダーク' },
    languageNotLoaded: '言語を切り替えられませんでした。接続を確認して、ページを再読み込みしてください。',
  },
  goTo: {
    title: '時刻を指定して移動',
    help: '過去にも未来にも移動できます。その時点で一時停止します。',
    time: knob('時刻', '例: 12:30、1:05:00、90m、7d', '開始から'),
    notATime: (latest) => `12:30 や 2h の形式で、${latest} までの時刻を入力してください。`,
    submit: '移動',
  },
  shortcuts: {
    title: 'キーボードショートカット',
    help: '文字の入力中以外はいつでも使えます。Mac では Ctrl の代わりに ⌘ を使います。マニフェストはどこに貼り付けてもインポートできます。',
    actions: {
      play: '再生 / 一時停止',
      next: '次の判断',
      slower: '遅くする',
      faster: '速くする',
      restart: '0:00 からやり直す',
      undo: '元に戻す',
      redo: 'やり直す',
      deselect: '選択を解除',
      import: 'インポート',
      share: '共有',
      help: 'ショートカットを表示',
    },
  },
  layout: {
    panelsLabel: 'パネル',
    panels: { controls: '操作パネル', graph: 'クラスタビュー', side: 'インスペクタ', charts: '時間とグラフ' },
    tabs: { graph: 'クラスタ', controls: '操作', side: '説明', charts: 'グラフ' },
    sideTabs: { inspect: '詳細', decisions: '判断', kubectl: 'kubectl', yaml: 'YAML' },
  },
  failure: {
    engine: 'シミュレーションが停止しました。シナリオは残っています。',
    notLoaded: 'スクリプトを読み込めませんでした。',
    stuck: 'シミュレーション上の 1 秒の計算が長引いたため、途中で打ち切りました。',
    drawing: 'この部分を表示できませんでした。シナリオは残っています。',
    trace: 'バグ報告用の詳細',
    resume: '再開',
    fromStart: '0:00 から再開',
    retry: '再試行',
    reload: 'ページを再読み込み',
  },
  details,
  ...sharing,
};
