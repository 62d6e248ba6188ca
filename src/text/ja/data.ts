import type { Catalog } from '../catalog';
import { counted } from './common';
import { ja } from './phrase';

type Data = Catalog['data'];

const traffic: Data['traffic'] = {
  open: 'CSV ファイルのトラフィックを再生',
  title: (file) => ja`${file}のトラフィック`,
  forApp: (app) => ({
    title: ja`${app}でトラフィックを再生`,
    help: 'Grafana、Cloud Monitoring、スプレッドシートの CSV ファイルか Prometheus の JSON を、貼り付け、ドロップ、または選択してください。',
  }),
  placeholder: '時刻,リクエスト数\n2026-03-14 09:00,120\n2026-03-14 09:05,480',
  column: { label: '列', help: '' },
  app: { label: 'ワークロード', help: '' },
  choose: '選択…',
  automatic: 'ファイルから自動判定',
  allColumns: 'すべての列の合計',
  another: '別の列も使う',
  remove: 'この列を除外',
  preview: (peak, length) => `プレビュー: 最大で毎秒 ${peak} 件、長さ ${length}`,
  peak: (rate) => `ピーク: ${rate} rps`,
  reading: 'ファイルの読み取り方',
  per: { label: 'リクエスト数の単位', help: '' },
  periods: { second: '毎秒', minute: '毎分', hour: '毎時', day: '1 日あたり', row: '行の間隔ごと', counter: '累計' },
  repeats: { label: '時刻が同じ行', help: '' },
  repeatsAre: { sum: '合計する', average: '平均する' },
  timeZone: { label: 'タイムゾーン', help: '' },
  dates: { label: '日付', help: '' },
  dateOrders: { 'day-first': '日が先: 31/01', 'month-first': '月が先: 01/31' },
  decimal: { label: '小数点', help: '' },
  decimalMarks: { point: 'ピリオド: 1,234.5', comma: 'カンマ: 1.234,5' },
  timeUnit: { label: '数値だけの時刻の単位', help: '' },
  timeUnits: { milliseconds: 'ミリ秒', seconds: '秒', minutes: '分', hours: '時間', days: '日' },
  needsAnswer: '先に、トラフィックの選択か修正が必要です。',
};

const importing: Data['importing'] = {
  busy: '読み込み中…',
  measureHelp: 'クラスタの指標やサンプルにアプリを合わせます。',
  measure: '測定…',
  importAndMeasure: 'これを測定…',
  failed: '読み込めませんでした。一部だけで試してください。',
  commands: [
    { gives: 'ワークロードとオートスケーラー', command: 'kubectl get deploy,sts,hpa,pdb -o yaml' },
    { gives: '現在の使用量', command: 'kubectl top pods --containers' },
    { gives: 'プールと自動スケーリング', command: 'gcloud container clusters describe NAME' },
    { gives: '同じ内容を Terraform から', command: 'terraform show -json' },
    { gives: 'プールの現在のサイズ', command: 'kubectl get nodes -o yaml' },
  ],
  traffic: '記録したトラフィック',
  csv: 'Grafana、Cloud Monitoring、スプレッドシートの CSV ファイル、または Prometheus の query_range の JSON',
  pools: 'プールを置き換えて、実行し直しました。',
  replaying: 'トラフィックはこの時点から再生されます。',
  measured: '使用量を設定しました。「急増」で 5 倍の負荷を試せます。',
};

const exporting: Data['exporting'] = {
  title: 'エクスポート',
  help: 'この時点の構成を実際のクラスタ向けに出力したり、実行結果をファイルに保存したりできます。',
  pairHelp: '実際のクラスタを、1 つ目の構成から 2 つ目の構成に変えるための内容です。',
  tabs: {
    manifests: '新しいオブジェクト',
    patches: 'オブジェクトの変更',
    gcloud: 'gcloud',
    terraform: 'Terraform',
    files: 'ファイルと画像',
  },
  parts: {
    manifests: {
      label: 'ここで追加したオートスケーラーとポリシー',
      help: 'kubectl create -f 用です。同じ名前のオブジェクトがある場合は、上書きせずに失敗します。',
      none: 'インポート後に追加されたオートスケーラーやポリシーはありません。',
    },
    patches: {
      label: 'インポート後の変更',
      help: 'パッチには変更したフィールドだけが入るため、env や volumes などはそのまま残ります。',
      none: 'インポート後に変更されたオブジェクトはありません。シナリオファイルの読み込みもインポートとして扱います。',
    },
    gcloud: {
      label: 'クラスタの変更',
      help: '先に CLUSTER と、gcloud の compute/zone か compute/region を設定してください。ラベルと Taint はプールの既存の設定をすべて置き換えるため、実際のプールをインポートしてから使ってください。',
      none: 'クラスタとプールは開始時のままです。',
    },
    terraform: {
      label: 'クラスタとプール',
      help: '変更箇所はコメントで示します。ネットワーク、ID、セキュリティの設定は含まないため、該当する行をお手元のリソースにコピーしてください。',
      none: '',
    },
    newCluster: {
      label: '同じ構成の新しいクラスタ',
      help: '先に CLUSTER に新しい名前を、gcloud に compute/zone または compute/region を設定してください。実際のクラスタは、削除するまで課金されます。',
      none: '',
    },
  },
  onlyOmissions: '次の変更は、コマンドでは反映できません。',
  neverExported: '個々のノードや Pod への変更と、ここで作成したワークロードは出力しません。',
  omissions: {
    workload: (name) =>
      ja`${name}はここで追加または削除されました。ワークロードはパッチしか出力しないため、お手元のマニフェストで行ってください。`,
    storage: (name) =>
      ja`${name}はここで追加または削除されました。ストレージはデータを持ち、一部しかインポートしていないため、手動で行ってください。`,
    immutable: (name, fields) =>
      ja`${name}の${fields}は出力していません。Kubernetes は既存のオブジェクトへのこの変更を拒否します。`,
    triggers: (name) => ja`${name}のトリガーにはインポートしていないアドレスが含まれるため、手動で変更してください。`,
    probes: (name, fields) =>
      ja`${name}の${fields}は手動で追加または削除してください。シナリオはプローブのタイミングだけを持ち、呼び出し先を持ちません。`,
    strategy: (name) => ja`${name}の戦略にはインポートしていない Service や分析が関わるため、手動で変更してください。`,
    hardware: (name) =>
      ja`既存のプール${name}の Spot、GPU、ローカル SSD、ノードあたりの Pod 数は変更できません。新しいプールを作成してください。`,
    taints: (name) =>
      ja`プール${name}には同じキーの Taint が 2 つあり、gcloud は最後の 1 つしか残しません。別々のキーにしてください。`,
    mode: () => 'クラスタのモードは変更できません。新しいクラスタを作成し、ワークロードを移してください。',
    limitsAlone: () =>
      'GKE では、リソース上限は自動プロビジョニングの設定の一部です。ここでは無効なので、上限は出力しません。',
    limits: () =>
      'GKE で自動プロビジョニングを有効にするには、CPU とメモリの上限が必要です。クラスタの設定で両方を指定してください。',
  },
  replacements: {
    cluster: (_name, fields) =>
      ja`${fields}の変更により、Terraform はクラスタを中身ごと作り直します。代わりに別のクラスタを作成し、ワークロードを移してください。`,
    pool: (name, fields) =>
      ja`${fields}の変更により、Terraform はプール${name}を削除してから作り直します。Pod を止めないためには、先に別名のプールを追加してください。`,
    nodes: (name, fields) => ja`${fields}の変更により、GKE はプール${name}のすべてのノードを再作成します。`,
    shrink: (name, fields) => ja`${fields}の変更により、プール${name}のノードが削除されます。`,
    deleted: (name) => ja`プール${name}はノードごと削除されます。`,
  },
  copy: 'コピー',
  copied: 'コピーしました',
  notCopied: '選択してコピーしてください',
  download: 'ダウンロード',
  downloadNamed: (what) => `ダウンロード: ${what}`,
  files: {
    scenario: { label: 'シナリオ（YAML）', help: '操作も含みます。インポートすると同じ実行を再現できます。' },
    series: { label: '時系列（CSV）', help: 'すべてのグラフの全データです。スプレッドシートで使えます。' },
    graph: { label: 'クラスタ図（PNG）', help: '画面に表示中のクラスタです。' },
    charts: { label: 'グラフ（PNG）', help: '画面に表示中のグラフです。' },
  },
  notShown: '先にそのタブを開いて画面に表示してから、もう一度エクスポートしてください。',
  failed: '保存できませんでした。もう一度お試しください。',
};

const editor: Data['editor'] = {
  label: 'シナリオの YAML',
  apply: '適用',
  discard: '編集を破棄',
  inStep: '実行中の内容と一致しています。Ctrl+Space で補完できます。',
  edited: '編集中です。適用（Ctrl+Enter）するまで実行には反映されません。',
  behind: '編集を始めた後にシナリオが変わりました。適用するとその変更は上書きされますが、「元に戻す」で復元できます。',
  problems: (count) => `修正が必要な問題が ${counted(count, '件')}あります。実行は元のまま続きます。`,
  atLine: (line) => `${line} 行目`,
  partKept: 'Secret など、シミュレーションしないフィールドは保存されず、再読み込みすると消えます。',
  notKept: 'ブラウザがこの編集を保存できません。再読み込みの前にコピーしてください。',
  tooLarge:
    'このシナリオは大きすぎて、ここでは編集できません。ダウンロードして編集し、もう一度インポートしてください。',
  needsDocument: 'Scenario ドキュメントがありません。「元に戻す」で復元できます。',
  phrases: {
    Find: '検索',
    Replace: '置換後の文字列',
    next: '次へ',
    previous: '前へ',
    all: 'すべて選択',
    'match case': '大文字と小文字を区別',
    regexp: '正規表現',
    'by word': '単語単位',
    replace: '置換',
    'replace all': 'すべて置換',
    close: '閉じる',
    'Go to line': '行へ移動',
    go: '移動',
    'current match': '現在の一致',
    'on line': '行番号',
    'replaced $ matches': '$ 件を置換しました',
    'replaced match on line $': '$ 行目を置換しました',
    Completions: '補完候補',
    'Selection deleted': '選択範囲を削除しました',
    'Control character': '制御文字',
  },
};

const usage: Data['usage'] = {
  title: '使用量',
  moment: {
    label: 'kubectl top を実行した時点',
    help: 'トラフィックの時刻（例: 13:00）か、そのときの負荷（例: 180rps）。',
  },
  presets: { peak: 'ピーク時', average: '平均的な負荷のとき' },
  containers: '負荷を受けるコンテナ',
  needsAnswer: '先に kubectl top を実行した時点を指定してください。',
};

export const data: Data = { traffic, usage, importing, exporting, editor };
