import type { Catalog } from '../catalog';
import { knob } from '../knob';
import { ja } from './phrase';

type Controls = Catalog['controls'];

const workload: Controls['workload'] = {
  editHelp: 'Pod 自体を変更すると、実際のクラスタと同様にロールアウトが始まります。',
  kinds: {
    Deployment: '負荷を分担する、同じ内容の Pod です。',
    StatefulSet: '順番に起動する、番号付きの Pod です。',
    DaemonSet: '各ノードで 1 つずつ動く Pod です。',
    Job: '一定の処理を行って終了する Pod です。',
    CronJob: 'スケジュールに従って動く Job です。',
    Pod: '作り直されることのない、単独の Pod です。',
  },
  pages: {
    resources: 'Pod',
    behaviour: '動作',
    affinity: 'ノードアフィニティ',
    tolerations: 'Toleration',
    spread: '分散',
    eviction: '優先度と退避',
  },
  containers: knob('コンテナ', 'リクエストは配置先を、リミットは使える量の上限を決めます。1000m が 1 vCPU です。'),
  initContainers: knob(
    'Init コンテナ',
    '最初に実行されます。Pod は、通常のコンテナと比べて大きいほうの量を予約します。',
  ),
  containerName: knob('コンテナ名', 'HPA や VPA が参照する名前。'),
  cpuRequest: knob('CPU リクエスト', '予約する量。例: 500m', 'vCPU'),
  memoryRequest: knob('メモリリクエスト', '予約する量。例: 256Mi', 'バイト'),
  cpuLimit: knob('CPU リミット', '超えるとスロットリング。', 'vCPU'),
  memoryLimit: knob('メモリリミット', '超えると強制終了。', 'バイト'),
  gpus: knob('GPU', 'GPU ノードが必要です。', '基'),
  readinessDelay: knob('Readiness の遅延', 'それまでは Ready になりません。', '秒'),
  sidecar: knob('サイドカー', 'ほかのコンテナと並んで動き続けます。'),
  replicas: knob('レプリカ数', 'マニフェスト上の数。HPA に任せる場合は空欄にします。', '個'),
  strategy: knob('ロールアウト戦略', 'Recreate は先に全 Pod を停止します。'),
  maxSurge: knob('最大サージ', '追加できる Pod の数か割合。'),
  maxUnavailable: knob('最大の停止数', '停止できる Pod の数か割合。'),
  progressDeadline: knob('進行期限', 'この間進まなければ失敗とみなします。', '秒'),
  minReady: knob('最小 Ready 時間', 'この間 Ready なら利用可能。', '秒'),
  podManagement: knob('Pod の管理方法', '1 つずつか、一斉か。'),
  parallelism: knob('並列数', '同時に動く Pod の数。', '個'),
  completions: knob('完了数', '完了が必要な Pod の数。', '個'),
  backoffLimit: knob('再試行の上限', '中止するまでの失敗回数。退避も数えます。', '回'),
  schedule: knob('スケジュール', '分、時、日、月、曜日。0:00 は午前 0 時です。', 'cron'),
  concurrency: knob('同時実行', '前回の Job が実行中の場合の動作。'),
  suspend: knob('一時停止', '当面は Pod を起動しません。'),
  priority: knob('優先度', '高いほうが低いほうをプリエンプトします。-10 未満ではノードが追加されません。'),
  priorityClass: knob('優先度クラス', '「ポリシー」で定義した優先度。'),
  preemption: knob('プリエンプション', 'ほかの Pod を追い出せるかどうか。'),
  safeToEvict: knob('safe-to-evict', 'false ならノードは縮小されません。on-completion なら Pod の終了を待ちます。'),
  gracePeriod: knob('猶予期間', 'Pod の終了を待つ時間。', '秒'),
  localStorage: knob(
    'ローカルストレージ',
    'emptyDir か hostPath のボリュームです。ノードの削除を妨げることがあります。',
  ),
  podLabels: knob('Pod のラベル', 'PDB、トポロジ分散、Pod アフィニティが Pod を選ぶときに使います。'),
};

const jobs: Controls['jobs'] = {
  timeZone: knob('タイムゾーン', 'スケジュールの基準。例: Asia/Tokyo'),
  startingDeadline: knob('開始期限', 'これより遅れた実行はスキップされます。', '秒'),
  activeDeadline: knob('実行期限', 'それまでに終わらなければ失敗します。', '秒'),
  failures: 'Pod が失敗したとき',
  restartPolicy: knob('再起動ポリシー', 'Never ではクラッシュ後に Pod を作り直します。'),
  replacement: knob('Pod を置き換える時点', 'Failed は停止するまで待ちます。'),
  failurePolicy: knob('Pod 失敗ポリシー', '最初に一致したルールが適用されます。'),
  match: knob('条件', '中断とは、退避、プリエンプション、ノードの喪失です。'),
  matches: { disruption: '中断', In: '終了コードが一致', NotIn: '終了コードが不一致' },
  exitCodes: knob('終了コード', '強制終了は 137、停止は 143。'),
  action: knob('アクション', 'Count は再試行の上限に数えます。'),
};

const behaviour: Controls['behaviour'] = {
  load: knob('負荷', 'Ready の Pod で分担します。', 'rps'),
  cpuPerRequest: knob('1 件あたりの CPU', '10ms なら 100 rps で 1000m。', '単位付き'),
  idleCpu: knob('アイドル時の CPU', '負荷がないときの各 Pod の使用量。', 'vCPU'),
  noise: knob('ノイズ', '負荷のランダムなゆらぎ。', '%'),
  memory: knob('メモリ', '無負荷時の使用量。例: 200Mi', 'バイト'),
  memoryPerRequest: knob('rps あたりのメモリ', '1 rps ごとに増える量。', 'バイト'),
  leak: knob('メモリリーク', '再起動するまで増え続けます。', 'バイト / 分'),
  startup: knob('起動時間', '応答できるまで。例: 20s', '単位付き'),
  startupCpu: knob('起動時の CPU', 'ウォームアップ中の追加分。', 'vCPU'),
  warmup: knob('ウォームアップ', 'その追加分が続く時間。', '単位付き'),
  shutdown: knob('終了処理の時間', '停止シグナルから終了まで。', '単位付き'),
  runtime: knob('実行時間', '各 Pod が完了するまでの時間。', '単位付き'),
  partitions: knob('パーティション数', 'Kafka のトピックやイベントハブのもの。この数を超えた Pod は待機します。'),
  queue: knob('キューのワーカー', '処理しきれない負荷はバックログとして残り、HPA は External 指標として参照できます。'),
  container: (name) => knob(`コンテナ ${name}`, '上の値は負荷を受けるコンテナのものです。'),
  serving: knob('負荷を受けるコンテナ', '下の値はこのコンテナのものです。'),
  containerCpu: knob('CPU 使用量', '一定の値。例: 10m', 'vCPU'),
  containerMemory: knob('メモリ使用量', '一定の値。例: 40Mi', 'バイト'),
  metrics: knob('カスタム指標', '各指標名が示す値を、load、loadPerPod、backlog、latency から選びます。'),
  metricPerRps: knob('rps あたりの指標値', '毎秒 1 リクエストあたりに、各指標名が示す値。'),
  startOn: knob(
    '開始時の配置先',
    '0:00 に各 Pod を置くプールかノード（カンマ区切り）。「開始条件」の「現在の構成から開始」も参照してください。',
  ),
};

const load: Controls['load'] = {
  label: '負荷',
  help: '毎秒のリクエスト数またはメッセージ数です。Ready の Pod で均等に分担します。',
  of: (app) => ja`${app}の負荷`,
  requestsUnit: 'rps',
  messagesUnit: 'msg/s',
  notARate: '0〜1,000,000,000 の数値を入力してください。',
  custom: '負荷のパターンを設定',
  presets: {
    spike: knob('急増', '5 分間、負荷を 5 倍にします。'),
    ramp: knob('漸増', '10 分かけて、負荷を 3 倍にします。'),
    wave: knob('波形', '30 分周期で、負荷を 3 倍まで上下させます。'),
    daily: knob('日次', '夜間は現在の負荷、14:00 にはその 4 倍になります。'),
  },
  shape: knob('パターン', '徐々に変えるには「到達までの時間」を、一時的に変えるには「継続時間」を入力します。'),
  shapes: { steady: '一定', wave: '波形', daily: '日次サイクル', points: '折れ線' },
  rate: knob('レート', '全 Pod の合計。', '件 / 秒'),
  min: knob('最小', '谷の値。', '件 / 秒'),
  max: knob('最大', 'ピークの値。', '件 / 秒'),
  period: knob('周期', 'ピークからピークまで。', '単位付き'),
  peakAt: knob('ピークの時刻', '午前 0 時からの時間。', '単位付き'),
  points: knob('点', '各点を直線で結びます。時刻は現在からの経過時間です。'),
  pointTime: knob('経過時間', undefined, '単位付き'),
  pointRate: knob('レート', undefined, '件 / 秒'),
  repeat: knob('繰り返す', '最後の点の後、最初に戻ります。'),
  over: knob('到達までの時間', '徐々に変化させます。例: 10m', '単位付き'),
  for: knob('継続時間', 'その後は元の負荷に戻ります。', '単位付き'),
};

const scale: Controls['scale'] = {
  title: (app) => ja`${app}をスケール`,
  help: 'HPA がある場合は、次の同期で上書きされます。',
  replicas: knob('レプリカ数', '実行する Pod の数。', '個'),
};

export const workloadControls = { workload, jobs, behaviour, load, scale };
