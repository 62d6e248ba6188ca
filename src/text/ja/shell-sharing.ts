import type { Catalog } from '../catalog';
import { knob } from '../knob';
import { counted } from './common';
import { ja } from './phrase';

type Shell = Catalog['shell'];

const share: Shell['share'] = {
  title: 'この実行を共有',
  help: (clock) => ja`リンクには操作を含むシナリオ全体が入っており、${clock}で一時停止した状態で開きます。`,
  link: knob('リンク', '何もアップロードされません。Secret や ConfigMap のデータ、環境変数の値は含まれません。'),
  hash: knob('実行ハッシュ', '実行結果が同じなら、リンクを開いて「共有」を押した人にも同じハッシュが表示されます。'),
  working: '計算中…',
  long: (length) =>
    `このリンクは ${counted(length, '文字')}あり、チャットツールによっては途中で切れます。YAML ファイルのほうが確実です。`,
  copy: 'リンクをコピー',
  copied: 'コピーしました。',
  notCopied: 'ブラウザがコピーを拒否しました。リンクを選択してコピーしてください。',
};

const link: Shell['link'] = {
  opened: '共有された実行を、その時点で一時停止して開きました。',
  reading: '大きなシナリオを開いています…',
  failed: 'このリンクは開けません',
};

const saved: Shell['saved'] = {
  title: '保存したシナリオ',
  help: 'シナリオは、変更するとすぐにこのブラウザに保存されます。',
  none: 'まだありません。サンプルを変更するかマニフェストをインポートすると、ここに表示されます。',
  when: (savedAt, clock) =>
    `${new Date(savedAt).toLocaleString('ja', { dateStyle: 'medium', timeStyle: 'short' })} · 実行の ${clock} 時点`,
  open: '表示中',
  name: '名前',
  save: '保存',
  copyOf: (name) => `${name}（コピー）`,
  rename: (name) => `「${name}」の名前を変更`,
  duplicate: (name) => `「${name}」を複製`,
  delete: (name) => `「${name}」を削除`,
  deleted: (name) => `「${name}」を削除しました。`,
  deletedHelp: '削除したシナリオは、ブラウザのストレージがほかのシナリオに必要になるまで元に戻せます。',
  deleteForGood: '完全に削除',
  refused: (problem) => `シナリオを開けなくなるため、変更しませんでした。${problem}`,
  repair: {
    asText: 'テキストで開く',
    title: (name) => `「${name}」を修復`,
    help: 'このシナリオはそのままでは開けません。下に表示された行を修正してください。開くまでは何も変更されません。',
    open: '開く',
  },
  unreadableName: '読み込めない項目',
  newer: '新しいバージョンの Scalescope で保存されています。ページを再読み込みしてください。',
  damaged: 'この項目は壊れているため、読み込めません。',
  cannotOpen: 'この項目は壊れているか、新しいバージョンのものです。内容は変更していません。',
  forked: (name) => `別のタブでもこのシナリオが変更されました。両方を残し、こちらは「${name}」にしました。`,
  sessionUnreadable: 'このタブの前回の内容を読み込めませんでした。保存したシナリオに影響はありません。',
  notSaved: '変更は保存されていません。',
  failures: {
    full: 'ブラウザのストレージがいっぱいです。保存したシナリオを削除するか、このシナリオをダウンロードしてください。',
    blocked: 'このブラウザではストレージを使えません。残すには、シナリオをダウンロードするかリンクを共有してください。',
  },
  unsavedTitle: '変更は保存されていません',
  unsavedHelp: 'ブラウザに保存できなかったため、別のシナリオは開きませんでした。',
  discard: '変更を破棄して開く',
};

const importing: Shell['import'] = {
  title: 'インポート',
  help: 'マニフェスト、シナリオ、kubectl・gcloud・Terraform の出力、トラフィックの CSV を、貼り付け、ドロップ、または選択してください。',
  box: 'マニフェスト',
  placeholder: 'kubectl get deploy,hpa -o yaml',
  pasted: '貼り付けたテキスト',
  largePaste: '貼り付けた長いテキスト',
  pick: 'ファイルを選択…',
  privacy: 'ブラウザの外には何も送信されません。Secret や ConfigMap のデータ、環境変数の値は保存されません。',
  tooLarge: (name, megabytes) => ja`${name}は上限の${megabytes} MB を超えています。`,
  unreadable: (name) => ja`${name}を読み込めませんでした。ファイルがあることと、読み取り権限を確認してください。`,
  unread: (files) => ja`${counted(files, '件')}のファイルを読み込めませんでした。`,
  leaveOut: () => '除外する',
  destination: 'インポート先',
  destinations: { running: 'このクラスタに追加', new: '新しいクラスタを作成' },
  opensScenario: 'シナリオ全体のため、新しいシナリオとして開きます。',
  nothing: 'インポートできるものがありません。現在の実行に影響はありません。',
  submit: 'インポート',
  severities: {
    refused: '拒否',
    warning: '警告',
    imported: 'インポート',
    assumed: '仮定',
    folded: '所有者に統合',
    skipped: 'スキップ',
  },
  more: (count) => `さらに表示（残り ${counted(count, '件')}）`,
  done: (objects, refused, assumes) =>
    `${counted(objects, '個')}のオブジェクトをインポートしました${refused > 0 ? `（${counted(refused, '件')}は拒否）` : ''}。${assumes ? '負荷と使用量は仮の値です。' : ''}`,
  review: '確認する',
  report: 'インポート結果',
  reportHelp: 'マニフェストには負荷も使用量も含まれません。負荷はインスペクタで、使用量はここで設定してください。',
  setUsage: '使用量を設定',
};

export const sharing = { share, link, saved, import: importing };
