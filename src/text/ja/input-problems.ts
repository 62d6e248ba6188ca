import { LIMITS } from '../../kube/schema/limits';
import type { Expected, Rule } from '../../kube/schema/problem';
import type { Catalog } from '../catalog';
import { formatNumber } from '../format';
import { listed } from './common';
import { limits } from './input-limits';
import { ja } from './phrase';

const either = (items: readonly string[]): string =>
  items.length < 2 ? listed(items) : ja`${listed(items)}のいずれか`;

export const didYouMean = (suggestion: string | null): string =>
  suggestion ? ja`${suggestion}の誤りではありませんか？` : '';

const expectations: Record<Expected, string> = {
  text: '文字列',
  number: '数値',
  integer: '整数',
  boolean: 'true か false',
  list: 'リスト',
  fields: 'フィールドのマップ',
  quantity: '数量（数値に、必要なら m、Mi、Gi などの接尾辞）',
  duration: '時間（例: 90s、1h30m、14d）',
  wholeSeconds: '整数の秒数',
  share: '0%〜100% の割合（例: 5%）',
  load: '負荷（毎秒のリクエスト数、または wave、daily、points）',
  metric: '指標（load、loadPerPod、backlog、latency、inFlight、または数値、wave、daily、points による値）',
  point: '時刻とレートの組（例: [5m, 100]）',
  nodeCount: 'ゾーンあたりのノード数か、ゾーンごとのノード数のマップ',
  countOrPercent: '整数か整数のパーセント（例: 25%）',
  name: '有効な名前（英小文字、数字、"-"、"."。先頭と末尾は英数字）',
  shortName: '有効な名前（63 文字以内の英小文字、数字、"-"。先頭と末尾は英数字）',
  qualifiedName: '英小文字の名前（例: web。default 以外の Namespace では shop/web）',
  labelKey: '有効なキー（63 文字以内の英数字、"-"、"_"、"."。example.com/ などの接頭辞も可）',
  labelValue: '有効な値（63 文字以内の英数字、"-"、"_"、"."。先頭と末尾は英数字）',
  resourceName: 'リソース名（cpu、memory、ephemeral-storage、または nvidia.com/gpu などの完全な名前）',
  metricName: '有効な名前（空でなく、"/" と "%" を含まないもの）',
  groupVersion: 'API グループとバージョン（例: apps/v1）',
  timeZone: 'IANA タイムゾーン（例: Asia/Tokyo、Etc/UTC）',
  version: '1.34 や 1.34.1-gke.100 のような Kubernetes のバージョン',
  partitions: '1,2,10-20 のようなパーティションの一覧',
  replicaCount: `0〜${formatNumber(LIMITS.replicas)} のレプリカ数`,
  timestamp: '日時（例: 2026-03-16T09:00:00Z、2026-03-16T09:00:00+09:00）',
  schedule: '5 フィールドの cron 式（例: "*/30 * * * *"）',
};

const rules: Record<Rule, string> = {
  selectorMismatch: 'セレクタがこのラベルに一致しないため、ワークロードが自分の Pod を見つけられません。',
  workloadRefAbsent: 'Pod テンプレートを持つこのオブジェクトが入力にありません。両方を一緒にインポートしてください。',
  deadlineWithinMinReady: 'minReadySeconds（デフォルトは 0）より大きい値にしてください。',
  rollingUpdateWithRecreate: 'strategy が Recreate のときは設定できません。',
  rollingUpdateWithOnDelete: 'updateStrategy が OnDelete のときは設定できません。',
  surgeAndUnavailable: 'maxSurge を使う DaemonSet では 0 にしてください。デフォルトは 1 です。',
  noSurgeAndNoUnavailable: 'maxSurge が 0 のときは 0 にできません。Pod を置き換えられなくなります。',
  failurePolicyNeedsNever: 'Pod 失敗ポリシーには restartPolicy: Never が必要です。',
  failurePolicyWaits: 'Pod 失敗ポリシーがあるときは Failed にしてください。',
  exitCodeZero: '終了コード 0 は成功を表すため、演算子 In には指定できません。',
  valuesNeeded: '演算子 In と NotIn には、値が 1 つ以上必要です。',
  valuesForbidden: '演算子 Exists と DoesNotExist には、値を指定できません。',
  oneIntegerNeeded: '演算子 Gt と Lt には、値を 1 つだけ指定します。',
  existsWithValue: '演算子 Exists には値を指定できません。値を削除するか、Equal を使ってください。',
  existsNeeded: 'キーのない Toleration には、演算子 Exists が必要です。',
  secondsWithoutNoExecute: 'tolerationSeconds を使うには、effect を NoExecute にしてください。',
  minDomainsWhenSoft: 'whenUnsatisfiable: DoNotSchedule が必要です。',
  limitMustEqualRequest: 'このリソースはオーバーコミットできないため、リクエストと同じ制限が必要です。',
  notNegative: '負の値は指定できません。',
  positive: '0 より大きい値を指定してください。',
  atMostAll: '100% を超える値は指定できません。',
  zeroNeedsVersion:
    'HPA が 0 までスケールできるのは Kubernetes 1.37 以降です。1 以上にするか、cluster.kubernetesVersion を上げてください。',
  zeroNeedsMetric: '0 までスケールするには、Object か External の指標が必要です。ほかの指標は Pod がないと読めません。',
  pointsInOrder: 'この点は 1 つ前の点より時刻が早くなっています。時刻順に並べてください。',
  repeatNeedsLength: '繰り返すには、最後の点を 1s 以降にしてください。',
  stepsInOrder: 'ステップの開始時刻より後にしてください。',
  withinDuration: 'シナリオの終了より後の時刻です。spec.duration を長くしてください。',
  noUpgradeRoom: 'maxSurge と maxUnavailable を両方 0 にはできません。どのノードも入れ替えられなくなります。',
  soaksTooLong: 'GKE のソーク時間は最長 7 日です。',
  needsSpot: 'この設定には spot: true が必要です。',
  alsoInPoolConfig: 'このキーは nodePoolConfig にもあります。どちらか一方にしてください。',
  needsBlueGreen: 'この設定には strategy: BLUE_GREEN が必要です。',
  autopilotNodes: 'Autopilot では GKE がノードを作成、設定します。Pod 側で選択するか、mode: standard にしてください。',
  autopilotSetting:
    'Autopilot では常に上限のない自動プロビジョニングと optimize-utilization プロファイルが使われます。この設定を削除するか、mode: standard にしてください。',
  threePerScore: '同じスコアを付けられる優先順位は 3 件までです。',
  autopilotClass: 'autopilot.enabled のクラスは、常にプールを自動で作成します。',
  reservedClassName: 'ComputeClass の名前を gke や autopilot で始めることはできません。',
  cannotRename: 'パッチでオブジェクトの名前や Namespace は変更できません。',
};

const hint = (suggestion: string | null, names: string[]): string =>
  suggestion || names.length === 0 ? didYouMean(suggestion) : ja`${either(names)}を使ってください。`;

export const problems: Catalog['input']['problems'] = {
  required: () => '必須です。',
  empty: () => '空にはできません。',
  'unknown-field': ({ suggestion, known }) => `このフィールドはありません。${hint(suggestion, known)}`,
  'unknown-value': ({ found, suggestion, choices }) => ja`${found}はここでは使えません。${hint(suggestion, choices)}`,
  malformed: ({ found, expected, suggestions }) =>
    ja`${found}は使えません。${expectations[expected]}を指定してください。${didYouMean(either(suggestions))}`,
  'too-small': ({ found, min }) => ja`${found}は小さすぎます。最小は${min}です。`,
  'too-large': ({ found, max }) => ja`${found}は大きすぎます。最大は${max}です。`,
  'over-limit': ({ limit }) => `${limits[limit]}を超えています。`,
  duplicate: ({ found }) => ja`${found}が重複しています。`,
  'min-above-max': ({ min, max }) => ja`最小値${min}が最大値${max}を超えています。`,
  'request-above-limit': ({ request, limit }) => ja`リクエスト${request}が制限${limit}を超えています。`,
  'one-needed': ({ fields }) => ja`${either(fields)}が必要です。`,
  'only-one': ({ fields }) => ja`${listed(fields)}のうち、設定できるのは 1 つだけです。`,
  'gpu-mismatch': ({ gpu, machineType, family, maxVcpu }) =>
    maxVcpu === null
      ? ja`${machineType}には${gpu}を搭載できません。${family}のマシンが必要です。`
      : ja`${machineType}は大きすぎます。この数の${gpu}で使えるのは${maxVcpu} vCPU までです。`,
  'custom-machine': ({ maxVcpu, minMiB, maxMiB }) =>
    ja`このファミリーのカスタムタイプは${maxVcpu} vCPU までで、メモリは vCPU あたり${minMiB}〜${maxMiB} MiB です。`,
  'not-served': ({ found, current }) =>
    ja`${found}は現在のクラスタでは提供されていません。${current}を使ってください。`,
  'unknown-target': ({ name, suggestion }) =>
    ja`${name}という名前のワークロードもバックエンドもありません。${didYouMean(suggestion) || 'マニフェストを追加するか、backends に記述してください。'}`,
  'call-cycle': ({ path }) => `呼び出しが循環しています（${path.join(' → ')}）。どれか 1 つを削除してください。`,
  'app-and-backend': ({ name }) => ja`${name}はアプリとバックエンドの両方の名前なので、呼び出し先を区別できません。`,
  rule: ({ rule }) => rules[rule],
};
