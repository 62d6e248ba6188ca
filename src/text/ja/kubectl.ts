import type { Catalog } from '../catalog';
import { counted, listed } from './common';
import { didYouMean } from './input-problems';
import { ja } from './phrase';

const quoted = (word: string | null): string | null => word && `"${word}"`;

export const kubectl: Catalog['kubectl'] = {
  help: {
    intro: 'シミュレーション上のクラスタに対して、次のコマンドを使えます。変更を伴うものはタイムラインに追加されます。',
    more: 'コマンドに --help を付けるとフラグを確認できます。Tab で補完、↑ で履歴を呼び出します。',
    usage: '使い方:',
    flags: 'フラグ:',
    commands: {
      get: 'オブジェクトを一覧表示（表形式、または -o wide、yaml、json、name、jsonpath）',
      describe: 'オブジェクトの詳細とイベントを表示',
      top: 'CPU とメモリの使用量を表示',
      events: '直近 1 時間のイベントを一覧表示',
      scale: 'レプリカ数を設定',
      autoscale: 'HPA を作成',
      taint: 'ノードの Taint を追加、削除',
      label: 'ラベルを追加、削除',
      annotate: 'アノテーションを追加、削除',
      cordon: 'ノードへの新しい Pod の配置を停止',
      uncordon: 'ノードへの Pod の配置を再開',
      drain: 'ノードを cordon して Pod を退避',
      'set resources': 'リクエストと制限を変更',
      'set image': 'イメージを変更してロールアウトを開始',
      'rollout restart': 'すべての Pod を少しずつ置き換え',
      'rollout status': 'ロールアウトの進行状況を表示',
      'rollout history': 'Pod テンプレートのリビジョンを一覧表示',
      'rollout undo': '以前の Pod テンプレートに戻す',
      'rollout pause': 'Deployment のロールアウトを一時停止',
      'rollout resume': '一時停止した Deployment のロールアウトを再開',
      'create deployment': 'イメージから Deployment を作成',
      run: 'イメージから Pod を 1 個作成',
      apply: 'YAML からオブジェクトを作成、置き換え',
      patch: 'オブジェクトの一部のフィールドを変更',
      delete: 'オブジェクトを削除',
    },
  },
  errors: {
    unsupported: (command, suggestion) => `error: "${command}" はここでは使えません。${didYouMean(quoted(suggestion))}`,
    usage: (usage) => `error: 次の形式で指定してください: ${usage}`,
    flagsTaken: (command, flags) => ja`ここでの kubectl ${command}で使えるのは${listed(flags)}です。`,
    knownTypes: (types, suggestion) =>
      ja`${didYouMean(quoted(suggestion))}シミュレーションの対象は${listed(types)}です。`,
    wrongType: (command, type, types) =>
      ja`error: ここでは kubectl ${command}を${type}に使えません。対象は${listed(types)}だけです`,
    format: (format, formats) =>
      ja`error: 出力形式 "${format}" はここでは使えません。使えるのは${listed(formats)}だけです`,
    openQuote: (mark) => `error: 引用符 ${mark} が閉じられていません`,
    oneAtATime: 'error: このコンソールでは、コマンドを 1 つずつ実行してください',
    noShell: (operator) =>
      `error: シェルではないため、${operator} は使えません。絞り込むには -l か --field-selector を使ってください。`,
    watch: 'error: --watch はここでは使えません。再実行するには ↑ と Enter を押してください。',
    noFiles:
      'error: ここではファイルを使えません。"-f - <<EOF" に続けて YAML を入力し、最後の行を EOF にしてください。',
    scenarioDocument: 'error: Scenario は Kubernetes のオブジェクトではありません。インポートしてください。',
    managed: (reference) =>
      ja`error: ${reference}は GKE かほかのオブジェクトが管理しているため、ここでは変更できません`,
    nameTaken: (name, kind) => ja`error: "${name}" という名前の${kind}がすでにあります。アプリごとに別の名前が必要です`,
    namespaces:
      'error: ここでは Namespace を変更できません。オブジェクトがある間は存在するので、-n で任意の名前を指定してください。',
    noTerminal:
      'error: 実際のコンテナは動いていないため、アタッチできません。リクエストを送るには、アプリの負荷を上げてください。',
    jsonPath: (template, rest) => `error: error parsing jsonpath ${template}, "${rest}" を読み取れません`,
    jsonPathTooLong: 'error: このテンプレートは読み取る値が多すぎます',
    jsonPatch: 'error: ここで使えるのはマージパッチだけです',
    bothCpuFlags: 'error: --cpu と --cpu-percent は同時に指定できません',
    noContainer: (name, containers) =>
      ja`error: "${name}" という名前のコンテナはありません。あるのは${listed(containers)}だけです`,
  },
  notes: {
    truncated: (left) => `… ほか ${counted(left, '件')}。名前、-l、--field-selector で絞り込んでください。`,
    draining: '退避は時間の経過とともに進み、PDB が許可するまで待ちます。',
    annotationDropped: (key) => ja`Warning: ${key}はシミュレーションの対象外のため、値は保存されません。`,
  },
  panel: {
    input: 'kubectl コマンド',
    output: 'コンソールの出力',
    placeholder: 'get pods',
    welcome: 'シミュレーション上のクラスタにコマンドを実行できます。例:',
    keys: 'Tab 補完 · ↑ 履歴 · Shift+Enter 改行',
    completions: '補完候補',
    clear: 'コンソールを消去',
    visibility: '可視性ログ',
    visibilityDescription: '表示中の時点までに、GKE のクラスタオートスケーラーが Cloud Logging に書き込む内容です。',
    visibilityEmpty: 'クラスタオートスケーラーのログはまだありません。',
    visibilityShown: (shown, total) => `全 ${counted(total, '件')}のうち最新の ${shown} 件`,
  },
};
