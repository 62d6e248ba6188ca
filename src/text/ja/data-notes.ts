import { DAY, formatDuration, HOUR, MINUTE } from '../../kube/duration';
import type { UnsimulatedSetting } from '../../scenario/cluster-import/notes';
import type { PoolSpec } from '../../scenario/cluster-spec';
import { nodeLimitsOf } from '../../scenario/pool-size';
import type { TrafficNoteValues } from '../../scenario/traffic-csv/notes';
import type { Counting } from '../../scenario/traffic-csv/period';
import type { dataNotes as english } from '../en/data-notes';
import { formatCpu, formatDateTime, formatMemory, formatNumber } from '../format';
import { counted, listed, nodeCount, podCount } from './common';
import { ja } from './phrase';

const CALL_OBSTACLES = {
  cycle: '呼び出しが循環するためです。',
  loadGiven: '呼び出し先に指定された負荷が二重に数えられるためです。',
  generator: '負荷生成ツールだからです。負荷は呼び出し先のアプリに設定してください。',
  list: '多くのアプリのアドレスを並べた ConfigMap にしか名前がないためです。',
};

const READ_AS: Partial<Record<Counting, string>> = {
  1: '毎秒のリクエスト数',
  [MINUTE]: '毎分のリクエスト数',
  [HOUR]: '毎時のリクエスト数',
  [DAY]: '1 日あたりのリクエスト数',
  row: '行の間隔ごとの件数',
  counter: '累計',
};
const readAs = (per: Counting): string => READ_AS[per] ?? ja`${formatDuration(Number(per))}あたりのリクエスト数`;

const PROMETHEUS: Record<TrafficNoteValues['traffic-prometheus']['cause'], (found: string) => string> = {
  syntax: (found) => `この Prometheus の応答は途中で切れているか、1 つの JSON 値ではありません: ${found}`,
  error: (found) => `Prometheus の応答はエラーで、トラフィックを含みません: ${found}`,
  instant: () =>
    'この Prometheus の応答は 1 時点だけのものです。start、end、step を付けて /api/v1/query_range に問い合わせてください。',
  empty: () => 'この Prometheus の応答には系列がありません。クエリと期間を確認してください。',
  samples: () => 'この Prometheus の応答には、[1773478800, "80"] のような値のリストがない系列があります。',
};

const SETTINGS: Record<UnsimulatedSetting, (found: string) => string> = {
  autoscaledBlueGreen: () => '自動スケーリング型のブルーグリーンアップグレードは、通常のブルーグリーンとして扱います。',
  autoProvisioned: () =>
    '自動プロビジョニングされたプールですが、通常のプールとしてインポートするため、空になっても残ります。',
  limit: (found) => ja`${found}の上限はシミュレーションの対象外です。`,
  minimums: () => 'リソース上限の最小値は、シミュレーションの対象外です。',
};

export function assumedPoolText(pool: PoolSpec, zones: string[]): string {
  const { machineType, spot, preemptible, gpu, labels = {}, autoscaling = {} } = pool;
  const { minNodes, maxNodes } = nodeLimitsOf(autoscaling);
  return [
    machineType,
    ...(spot ? [preemptible ? 'プリエンプティブル' : 'Spot'] : []),
    ...(gpu ? [`${gpu.type} × ${gpu.count}`] : []),
    ...Object.entries(labels).map((pair) => pair.join('=')),
    ...(zones.length > 1 ? zones : []),
    `${minNodes}〜${maxNodes} 台で自動スケーリング`,
  ].join('、');
}

function poolText({ machineType = '', zones = [], spot, preemptible, autoscaling }: PoolSpec, nodes: number): string {
  const where = zones.length > 0 ? `（${listed(zones)}）` : '';
  const { minNodes, maxNodes, total } = nodeLimitsOf(autoscaling ?? {});
  const range = autoscaling ? `、${total ? '合計' : 'ゾーンごとに'} ${minNodes}〜${maxNodes} 台で自動スケーリング` : '';
  return ja`${machineType}の${preemptible ? 'プリエンプティブル' : spot ? 'Spot' : ''}${nodeCount(nodes)}${where}${range}`;
}

export const dataNotes: typeof english = {
  'traffic-imported': ({ app, column, points, seconds, peak, per }) =>
    ja`列「${column}」を${readAs(per)}として読み、${app}の負荷にしました。${formatDuration(seconds)}の間に${counted(points, '点')}あり、ピークは毎秒${counted(peak, '件')}です。`,
  'traffic-cost': ({ app, cpuPerRequest }) =>
    ja`${app}のリクエスト 1 件あたりの CPU を${cpuPerRequest}と仮定します。実測値を使うには、kubectl top pods の出力を追加してください。`,
  'traffic-in-seconds': ({ found }) =>
    `「${found}」などの時刻には単位がないため、秒として読みます。違う場合は別の単位を選んでください。`,
  'traffic-clock': ({ startTime, isZoneAssumed }) =>
    `トラフィックは記録された時刻のまま ${formatDateTime(startTime)} から再生され、cron のスケジュールもこの時計に従います。${isZoneAssumed ? 'タイムゾーンのない時刻は UTC として読みます。' : ''}`,
  'traffic-which-zone': ({ found, zones }) =>
    ja`「${found}」のタイムゾーンが不明ですが、cron のスケジュールは${listed(zones)}で動きます。ファイルのタイムゾーンを選んでください。`,
  'traffic-which-time-unit': ({ found }) =>
    `「${found}」などの時刻は、秒、分、時間、日のどれか判断できません。単位を選んでください。`,
  'traffic-per-second': ({ column }) =>
    `列「${column}」には単位がないため、毎秒のリクエスト数として読みます。違う場合は単位を選んでください。`,
  'traffic-which-period': ({ column }) =>
    `列「${column}」の数値は、毎秒のリクエスト数ではなく、より長い時間の合計、累計、またはリクエスト以外の値の可能性があります。単位を選んでください。`,
  'traffic-which-repeats': ({ count, found }) =>
    `時刻が重複する行が ${counted(count, '行')}あり、この行が最初です（値は「${found}」）。合計するか平均するかを選んでください。`,
  'traffic-spreadsheet': () =>
    'スプレッドシートのファイルは読み込めません。シートを「CSV UTF-8」で保存するか、セルをコピーして貼り付けてください。',
  'traffic-too-long': ({ most }) =>
    `トラフィックが上限の ${counted(most, '点')}を超えています。期間を短くするか、行の間隔を長くしてエクスポートしてください。`,
  'traffic-prometheus': ({ cause, found }) => PROMETHEUS[cause](found),
  'traffic-gaps': ({ column, count, found }) =>
    `列「${column}」には値のない行が ${counted(count, '行')}あり、この行が最初です（${found || '空欄'}）。欠けた部分は直線で補います。`,
  'traffic-repeats': ({ count, found }) =>
    `時刻が重複する行が ${counted(count, '行')}あり、この行が最初です（値は「${found}」）。値は平均します。`,
  'traffic-footer': ({ found }) => `「${found}」以降の行には時刻がないため、スキップしました。`,
  'traffic-cut-short': ({ duration, seconds }) =>
    ja`トラフィックの長さは${formatDuration(seconds)}ですが、シナリオの期間は${formatDuration(duration)}です。`,
  'traffic-no-table': () =>
    'トラフィックが見つかりません。「2026-03-14 09:00,120」のように、時刻とリクエスト数を含む行が必要です。',
  'traffic-too-short': ({ column }) => `列「${column}」には、2 つ以上の異なる時刻の値が必要です。`,
  'traffic-open-quote': () => 'この行の引用符が閉じられていないか、直後に文字があります。',
  'traffic-too-wide': ({ most }) => `ファイルが系列数の上限（${formatNumber(most)}）を超えています。`,
  'traffic-ragged': ({ found, expected }) =>
    ja`この行のセルは${found}個ですが、ヘッダーは${expected}個です。数値にカンマが含まれる場合は、引用符で囲むか、セルをセミコロンで区切ってください。`,
  'traffic-bad-time': ({ found }) =>
    `「${found}」は、ほかの行と同じ形式の時刻ではありません。2026-03-14 09:00:00 の形式か、秒数で書いてください。`,
  'traffic-bad-rate': ({ column, found }) =>
    `列「${column}」の「${found}」は、ほかの行と同じ形式のリクエスト数ではありません。修正するか、空欄にしてください。`,
  'traffic-which-dates': ({ found }) =>
    `「${found}」は、日と月のどちらが先か判断できません。どちらかを選んでください。`,
  'traffic-which-decimal': ({ found }) =>
    `「${found}」の記号は、小数点か桁区切りか判断できません。このファイルの小数点を選んでください。`,
  'traffic-which-column': ({ found, columns }) =>
    `${found === null ? '数値の列が複数あります' : `「${found}」という数値の列はありません`}。${columns.map((name) => `「${name}」`).join('')}から選ぶか、すべてを合計してください。`,
  'traffic-which-app': ({ found, apps }) =>
    apps.length === 0
      ? 'トラフィックの送り先になる Deployment か StatefulSet が必要です。そのマニフェストも追加してください。'
      : ja`${found === null ? 'このトラフィックの送り先を特定できません' : `「${found}」という、負荷を受けるワークロードはありません`}。${listed(apps)}から選んでください。`,
  'traffic-twice': ({ app }) =>
    ja`${app}に 2 つの列が割り当てられています。1 つにするか、別のワークロードを選んでください。`,

  'imported-pool': ({ pool, nodes }) => `インポートしました: ${poolText(pool, nodes)}。`,
  'imported-cluster': ({ settings }) =>
    `インポートしました。${settings.kubernetesVersion ? `Kubernetes は ${settings.kubernetesVersion}、` : ''}${settings.mode === 'autopilot' ? 'モードは Autopilot ' : `プロファイルは ${settings.profile}、自動プロビジョニングは${settings.autoProvisioning ? '有効' : '無効'}`}です。認証情報、証明書、アドレスは取り込みません。`,
  'autopilot-nodes': () => 'Autopilot は Pod に合わせてノードを作るため、ノードとプールは取り込みません。',
  'pool-size-assumed': ({ total }) =>
    `入力にはこのプールの現在のサイズがないため、${total === null ? '初期サイズで開始し、Pod に必要ならノードを足します' : `クラスタ全体の ${total} 台の内訳を推定します`}。実際のサイズにするには、kubectl get nodes -o yaml の出力を追加してください。`,
  'pool-fixed-size': () =>
    'ノードの情報からは自動スケーリングの有無がわからないため、固定サイズにします。プールの設定で有効にするか、gcloud container clusters describe の出力を追加してください。',
  'gpu-replaced': ({ found, gpu }) =>
    `GPU（${found}）はカタログにないため、${gpu ? `${gpu} とその料金で代用します` : 'GPU なしとします'}。`,
  'machine-replaced': ({ found, machineType }) =>
    ja`${found ? `マシンタイプ ${found} はカタログにない` : 'マシンタイプの指定がない'}ため、${machineType}のサイズと料金で代用します。`,
  'pool-mixed-machines': () => 'ノードによってマシンタイプが異なります。ここではすべて最初のノードと同じ構成にします。',
  'setting-unsimulated': ({ setting, found }) => SETTINGS[setting](found),
  'system-pods-left-out': ({ systemPods, isFull }) =>
    `${isFull ? '実行中の Pod で埋まっていて、GKE の通常のシステム Pod がすべては収まらない' : '入力に GKE 自身の Deployment が含まれている'}ため、${systemPods === 'none' ? 'システム Pod は追加しません' : '各ノードで動くシステム Pod だけを追加します'}（cluster.systemPods: ${systemPods}）。`,
  'second-cluster': () => '一度にインポートできるクラスタは 1 つだけです。',
  'terraform-read': ({ isPlan, workloads }) =>
    `${isPlan ? 'Terraform のプランです。適用後のクラスタとプールを読み込みます。' : 'Terraform のステートです。最後に更新した時点のクラスタとプールを読み込みます。'}${workloads > 0 ? `ワークロードやチャートのリソース ${workloads} 個は読み込みません。kubectl get deploy,sts,hpa,pdb -o yaml の出力を追加してください。` : ''}`,
  'terraform-no-cluster': () =>
    'この Terraform の出力には google_container_cluster も google_container_node_pool もありません。クラスタを定義している場所で terraform show -json を実行してください。',
  'terraform-sensitive': ({ fields }) => `${fields.join('、')} のうち、Terraform が機密としている値は取り込みません。`,
  'terraform-needs-sensitive': ({ fields }) =>
    `Terraform が ${fields.join('、')} を機密としており、機密の値は読み込みません。代わりに gcloud container clusters describe の出力をインポートしてください。`,
  'terraform-unknown': ({ fields }) =>
    `${fields.join('、')} はプランを適用するまで決まらないため、デフォルトで代用します。`,
  'terraform-zones': ({ zones }) =>
    `Terraform にゾーンの指定がないため、${zones.join('、')} と仮定します。選ぶには node_locations を設定してください。`,
  'nodes-before-plan': () => 'ノードは Terraform のプランを適用する前の状態なので、取り込みません。',
  'usage-measured': ({ app, pods, cpuMilli, memoryBytes }) =>
    ja`${podCount(pods)}の測定値によると、${app}の Pod あたりの使用量は CPU ${formatCpu(cpuMilli)}、メモリ${formatMemory(memoryBytes)}です。`,
  'usage-as-load': ({ app, load, cpuPerRequest, isLoadKnown }) =>
    isLoadKnown
      ? ja`${app}は毎秒${counted(load, '件')}の負荷のときに測定されたため、${load > 0 ? '' : 'その CPU はアイドル時の使用量とみなし、'}1 件あたりの CPU を${cpuPerRequest}とします。`
      : ja`${app}の CPU はすべて負荷によるものとします（毎秒${counted(load, '件')}、1 件あたり${cpuPerRequest}）。負荷が 5 倍なら、CPU も 5 倍必要です。`,
  'cpu-in-millicores': ({ found }) =>
    ja`cpuPerRequest の${found}は 1 rps あたりのミリコア、つまり CPU 時間${`${found}s`}として読み込みました。分単位の時間は秒で書いてください。`,
  'calls-proposed': ({ app, callees }) =>
    ja`${app}は${listed(callees)}を呼び出しているようです。選択しない限り、シミュレートしません。`,
  'calls-accepted': ({ app, callees }) => ja`${app}はリクエストごとに${listed(callees)}を呼び出すと仮定します。`,
  'calls-left-out': ({ app, callees, reason }) =>
    ja`${app}から${listed(callees)}への呼び出しは除外しました。${CALL_OBSTACLES[reason]}`,
  'load-from-callers': ({ app, load, cpuPerRequest }) =>
    ja`${app}の負荷は呼び出し元から届きます（毎秒${counted(load, '件')}）。仮定または実測した CPU に合わせて、1 件あたり${cpuPerRequest}とします。`,
  'usage-split': ({ app }) =>
    ja`${app}の使用量は、リクエストの比率で各コンテナに割り振ります。kubectl top pods --containers ならコンテナごとに測定できます。`,
  'usage-replicas': ({ app, from, to, isMeasured }) =>
    ja`${app}のレプリカ数は、${from}ではなく、${isMeasured ? '表' : 'オートスケーラーの範囲'}に合わせて${to}にします。`,
  'usage-over-limit': ({ app, container, memoryBytes, limitBytes }) =>
    ja`${app}のコンテナ${container}の使用量${formatMemory(memoryBytes)}は、ここでの制限${formatMemory(limitBytes)}を超えるため、OOM で強制終了されます。測定した Pod の制限は、これより大きかったはずです。`,
  'usage-which-moment': ({ app, trouble, found, average, peak }) =>
    ({
      unknown: ja`kubectl top を実行したのはいつですか。1 件あたりの CPU はそれで決まります。${app}の負荷は平均で毎秒${counted(Math.round(average * 10) / 10, '件')}、ピークで毎秒${counted(peak, '件')}です。`,
      unreadable: `「${found}」は時点（例: 13:00、2日目 13:00、90m、180rps）として読み取れません。`,
      outside: ja`${app}のトラフィックに${found}は含まれていません。含まれる時刻か、そのときの負荷（例: 180rps）を指定してください。`,
      whichDay: ja`${app}の${found}の負荷は日によって異なります。「2日目 ${found}」のように日も指定してください。`,
      whichApp: ja`複数のワークロードが測定されていますが、${found}は 1 つのワークロードの負荷しか表せません。時刻を指定してください。`,
    })[trouble],
  'usage-which-container': ({ app, found, names }) =>
    ja`${app ?? 'どのワークロード'}にもコンテナ「${found}」は見つかりません。${names.length > 0 ? ja`候補は${listed(names)}です。` : ''}`,
  'usage-not-measured': ({ app }) =>
    ja`時点が指定されていますが、${app ?? 'ワークロード'}の kubectl top の出力がありません。`,
  'usage-ambiguous': ({ pods, count }) =>
    ja`複数のワークロードや Namespace に当てはまる${podCount(count)}（${listed(pods)}${count > pods.length ? 'など' : ''}）をスキップしました。kubectl top pods -A の出力と、Namespace を明記したマニフェストを使ってください。`,
  'assumed-container': ({ app, container }) => ja`${app}の負荷は、コンテナ${container}が受けるものとします。`,
  'sidecar-injected': ({ app, container, cpuMilli, memoryBytes, source }) => {
    const requests = ja`CPU ${formatCpu(cpuMilli)}、メモリ${formatMemory(memoryBytes)}`;
    const added = ja`${app}の Pod に、挿入されるサイドカー${container}を追加します。`;
    return {
      pod: ja`${added}リクエストは、エクスポートされた Pod のとおり${requests}です。`,
      injector: ja`${added}リクエストは${requests}と仮定します。実際の値は kubectl get pods -o yaml から読み取れます。`,
      usage: ja`${added}リクエストは使用量から${requests}と仮定します。実際の値は kubectl get pods -o yaml から読み取れます。`,
      excess: ja`${app}の Pod の使用量が制限の合計を超えているため、挿入されたサイドカー（ここでは${container}、リクエストは${requests}）があるものとします。kubectl top pods --containers で確認できます。`,
    }[source];
  },
  'namespace-injects': () => 'この Namespace の Pod には、サイドカーが挿入されます。',
  'usage-unmatched': ({ pods, count }) =>
    ja`対応するワークロードを特定できない${podCount(count)}（${listed(pods)}${count > pods.length ? 'など' : ''}）をスキップしました。そのマニフェストも追加してください。`,
  'usage-bad-row': ({ found }) =>
    `「${found}」は kubectl top pods の行（例: web-7d4b9c8f6d-x2kqp 120m 256Mi）ではありません。`,
  'usage-of-nodes': () => 'ノードの使用量は Pod から決まるため、スキップしました。kubectl top pods を使ってください。',
};
