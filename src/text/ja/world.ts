import { due, zones } from './world-zones';
import type { Catalog } from '../catalog';
import { grouped } from '../format';
import { podCount, span } from './common';
import { ja } from './phrase';
import { actions } from './world-actions';
import { autopilot } from './world-autopilot';
import { jobs } from './world-jobs';
import { calls } from './world-calls';
import { kubelet } from './world-kubelet';
import { parameters } from './world-parameters';
import { upgrade } from './world-upgrades';

type World = Catalog['world'];

const nodeChanges: World['nodeChanges'] = {
  ready: {
    title: (node) => ja`${node}が Ready に`,
    sentence: ({ node, seconds }) => ja`ノード${node}は、要求から${span(seconds)}で Ready になりました。`,
  },
  failed: {
    title: (node) => `${node}: マシンを確保できず`,
    sentence: ({ node, pool }) => ja`ゾーンに${pool}用のマシンがないため、ノード${node}を作成できませんでした。`,
  },
  overQuota: {
    title: (node) => `${node}: 割り当て不足`,
    sentence: ({ node }) => ja`プロジェクトの割り当てが足りないため、ノード${node}を作成できませんでした。`,
  },
  zoneLost: {
    title: (node) => `${node}: マシンを確保できず`,
    sentence: ({ node }) => ja`ゾーンが停止しているため、ノード${node}を作成できませんでした。`,
  },
  down: {
    title: (node) => ja`${node}が停止`,
    sentence: ({ node, seconds }) =>
      ja`ノード${node}が停止しました。Kubernetes が検知するまでの${span(seconds)}は、このノードの Pod へのリクエストが失敗します。`,
  },
  unreachable: {
    title: (node) => ja`${node}が NotReady に`,
    sentence: ({ node, seconds }) =>
      ja`ノード${node}は NotReady です。Pod にリクエストは届かなくなりますが、置き換えられるのは NoExecute の Taint が付いてから${span(seconds)}後です。`,
  },
  repaired: {
    title: (node) => ja`${node}を再作成中`,
    sentence: ({ node, pool }) => ja`GKE は停止したノード${node}を削除し、${pool}に新しいノードを作成しています。`,
  },
  reclaimed: {
    title: (node) => ja`${node}を回収中`,
    sentence: ({ node, seconds }) =>
      ja`ノード${node}は${span(seconds)}後に Google に回収されます。PDB があっても Pod は保護されません。`,
  },
  cordoned: {
    title: (node) => ja`${node}は cordon 済み`,
    sentence: ({ node }) => ja`ノード${node}は cordon されているため、新しい Pod は配置されません。`,
  },
  drained: {
    title: (node) => ja`${node}のドレインが完了`,
    sentence: ({ node }) => ja`ノード${node}のドレインが完了しました。解除するまで cordon されたままです。`,
  },
  retired: {
    title: (node) => ja`${node}をプールから削除`,
    sentence: ({ node, pool }) => ja`プール${pool}のサイズか設定が変わったため、ノード${node}は削除されました。`,
  },
};

const bottlenecks = {
  noPods: 'Ready の Pod がない',
  cpuLimit: 'Pod が CPU 制限に達している',
  nodeCpu: 'Pod のあるノードの CPU に余裕がない',
  lostNode: '一部のリクエストが停止したノードの Pod に送られている',
  workerSpeed: 'ワーカーの処理速度が限界に達している',
};

export const world: World = {
  zones,
  due,
  actions,
  parameters,
  kubelet,
  calls,
  autopilot,
  upgrade,
  nodeChanges,
  moreNodes: (count) => ja`ほかの${count}ノードも同様です。`,
  phases: {
    metrics: '指標の収集',
    hpa: 'HPA',
    podCreation: 'Pod の作成',
    ca: 'CA のスキャン',
    poolCreation: 'プールの作成',
    nodeBoot: 'ノードの起動',
    podStart: 'Pod の起動',
  },
  actionTitle: '操作',
  refused: {
    title: '操作をスキップ',
    sentence: (action, cause) => `${action}この操作は実行されませんでした。${cause}`,
    absent: (kind, name) => ja`この時点で${kind} ${name}は存在しません。`,
    upgrading: (pool) => ja`${pool}はすでにアップグレード中です。`,
    nameTaken: (name, kind) => ja`${name}という名前の${kind}がすでにあります。`,
    unsupported: (name, kind) => ja`${name}は${kind}のため、この操作はできません。`,
  },
  overwritten: {
    title: (app, from, to) => grouped`${app}: ${from} → ${to} レプリカ`,
    sentence: (app, from, to) =>
      ja`マニフェストに replicas: ${to}とあるため、適用によって${app}のレプリカ数が${from}から${to}になりました。マニフェストと HPA は同じフィールドを書き換え、後から書いたほうが残ります。`,
    belowMinimum: (minimum) =>
      ja`これは HPA の最小値未満です。HPA はまず最小値の${minimum}に戻し、その後はレート制限の範囲で増やします。`,
    climbs: 'HPA は次回以降の同期で、レート制限とウィンドウの範囲内でレプリカ数を修正します。',
    remedy: 'HPA を使うマニフェストから replicas を外す',
  },
  startOnIgnored: {
    title: 'startOn を適用できず',
    sentence: (app, place) =>
      ja`${place}が存在しないか受け入れられないため、${app}の Pod の配置先はスケジューラーが選びました。`,
  },
  rollout: {
    title: (app) => `${app}: ロールアウト`,
    started: (app) => ja`${app}の Pod テンプレートが変わったため、Pod を置き換えています。`,
    finished: (app) => ja`${app}のロールアウトで、古い Pod がすべて停止しました。`,
    held: {
      title: (app) => `${app}: 更新を保留中`,
      oldPods: (app, pods) => ja`${app}には、以前のテンプレートの Pod が${pods}個あります。`,
      paused: 'Deployment は一時停止中です。既存の ReplicaSet はスケールしますが、新しい ReplicaSet は作りません。',
      onDelete: 'OnDelete では、Pod は削除されたときにだけ新しいテンプレートになります。',
      partition: '序数が partition より小さい Pod は、作り直されても以前のテンプレートのままです。',
      release: {
        paused: 'ロールアウトを再開する',
        onDelete: 'updateStrategy を RollingUpdate にする',
        partition: 'partition を 0 にする',
      },
    },
    stalled: {
      title: (app) => `${app}: ロールアウトが停滞`,
      sentence: (app, since, deadlineSeconds) =>
        ja`${app}のロールアウトは${since}から進んでおらず、進行期限の${span(deadlineSeconds)}を超えました。`,
      counts: (updated, replicas, old, available) =>
        grouped`必要数は ${replicas}、更新済みは ${updated}、古い Pod は ${old}、利用可能は ${available} です。`,
      aborted: '更新は中止されます。',
      goesOn: '期限は失敗を知らせるだけです。ロールバックは行われず、進められるようになれば続行します。',
      aborts: 'progressDeadlineAbort により、Pod テンプレートが再び変わるまで安定版に戻ります。',
    },
    argo: {
      title: (app, blueGreen) => `${app}: ${blueGreen ? 'ブルーグリーン' : 'カナリア'}更新`,
      step: (step, steps) => ja`全${steps}ステップ中の${step}番目です。`,
      wants: (app, canary, stable) =>
        ja`${app}に必要な Pod は、新しいバージョンが${canary}個、安定版が${stable}個です。`,
      promoted: (app) => ja`${app}の新しいバージョンが昇格し、すべての負荷を受けています。`,
      waitsFor: {
        pods: '新しい Pod が利用可能になると先へ進みます。',
        pause: '一時停止中です。',
        promotion: '手動で昇格されるまで一時停止します。',
        scaleDown: '古い Pod は scaleDownDelaySeconds の間、場所を使い続けます。',
      },
      basic: 'トラフィックルーターがないため、重みは Pod の数で近似し、Ready の Pod すべてで負荷を分担します。',
      routed: (percent) => ja`ルーターは負荷の${percent}を新しいバージョンに送っています。`,
      blueGreen: '昇格までは新しい Pod に負荷は届かず、HPA は安定版の Pod だけを読み取ります。',
      autoPromote: 'autoPromotionEnabled: true を設定する',
      removeSteps: 'カナリアのステップを削除して更新を完了する',
    },
  },
  jobs,
  creationRefused: {
    title: (app) => `${app}: Pod を作成できず`,
    quota: (app, quota, resource) =>
      ja`${app}の Pod をこれ以上増やすと、ResourceQuota ${quota}の${resource}を超えます。Pod が作られないため、ノードも追加されません。`,
    quotaNeedsValue: (app, quota, resource) =>
      ja`ResourceQuota ${quota}は${resource}を制限していますが、${app}にはこれを設定していないコンテナがあります。`,
    limitRange: (app, limitRange, resource, bound) =>
      ja`${app}の${resource}が、LimitRange ${limitRange}の${bound === 'min' ? '最小値を下回って' : '最大値を超えて'}います。`,
    limitRangeNeedsValue: (app, limitRange, resource, bound) =>
      ja`LimitRange ${limitRange}は Pod の${resource}を制限していますが、${app}はその${bound === 'min' ? 'リクエスト' : '制限'}を設定していません。`,
    limitRatio: (app, limitRange, resource, ratio) =>
      ja`LimitRange ${limitRange}は${resource}のリクエストと、その${String(ratio)}倍以下の制限を求めていますが、${app}はこれを満たしていません。`,
    defaultLimit: (app, container, resource) =>
      ja`${app}のコンテナ${container}には${resource}の制限がないため、LimitRange のデフォルト値が使われます。その値がリクエストを下回っています。`,
    remedy: 'ワークロードのリソースか、Namespace の制限を変更する',
    lifted: (app) => ja`拒否されていた${app}の Pod は今なら作成できますが、コントローラーがまだ再試行していません。`,
    retries: (time) =>
      ja`コントローラーは${time}に再試行します。待ち時間は毎回倍増し、制限を変更しても短くなりません。`,
    restart: 'ワークロードを再起動して、すぐに再試行させる',
  },
  oomKill: {
    title: (app) => `${app}: メモリ不足`,
    sentence: (pod, container, limit, backoffSeconds) =>
      ja`${pod}のコンテナ${container}がメモリ制限${limit}を超え、強制終了されました。${backoffSeconds === null ? '再起動はせず、Pod は失敗になります' : `${backoffSeconds > 0 ? ja`${span(backoffSeconds)}後` : 'すぐ'}に再起動します`}。`,
    remedy: 'メモリ制限を上げる、リークを止める、または VPA にメモリを任せる',
  },
  memoryEviction: {
    title: (node) => `${node}: メモリ不足`,
    sentence: (pod, node, used, request) =>
      ja`ノード${node}のメモリが不足し、リクエスト${request}に対して${used}を使っていた${pod}を退避させました。`,
    order:
      'リクエストを超えている Pod が先に退避されます。その中では優先度の低い順、次に超過の大きい順です。ノードはその後しばらく新しい Pod を受け入れません。',
    remedy: 'メモリリクエストを実際の使用量に合わせる',
  },
  taintEviction: {
    title: (app) => `${app}: Taint による退避`,
    sentence: (app, pool, taint) => ja`${app}の Pod は${taint}をこれ以上許容しないため、${pool}から退避されました。`,
    noBudget: 'NoExecute の Taint は実行中の Pod を削除します。PDB では止められません。',
  },
  evictionWaits: {
    title: (node) => `${node}: Pod の退避待ち`,
    sentence: (node) => ja`ノード${node}は NotReady ですが、Pod を退避させる NoExecute の Taint はまだ付いていません。`,
    pace: {
      normal: (zone, unready, nodes) => ja`${zone}では${nodes}台中${unready}台が NotReady で、順番を待っています。`,
      slowed: (zone, unready, nodes) =>
        ja`${zone}では${nodes}台中${unready}台が NotReady です。55% 以上になると、Kubernetes は退避を遅くします。`,
      stopped: (zone, unready, nodes) =>
        ja`${zone}では${nodes}台中${unready}台が NotReady です。50 台以下のゾーンで 55% 以上になると、Kubernetes は退避を止めます。`,
      clusterDown: () => 'Ready のノードがないため、Kubernetes は自身の接続を疑い、何も退避させません。',
    },
    turn: (seconds) => ja`Taint が付くのは、ゾーンごとに${span(seconds)}に 1 台です。`,
    tolerated: (seconds) => ja`デフォルトでは、Pod はそこからさらに${span(seconds)}残ります。`,
    untilRepair: '十分な数のノードが Ready になるか、マシンが交換されるまで、Pod は残ります。',
  },
  drainBlocked: {
    title: (node) => `${node}: ドレイン待ち`,
    sentence: (node, pod, budget) =>
      ja`PDB ${budget}が今は退避を許可しないため、${node}のドレインは${pod}で止まっています。`,
    overlap: (node, pod, budget) =>
      ja`${pod}は${budget}と別の PDB の両方の対象です。PDB が複数ある Pod は退避できないため、${node}のドレインは止まっています。`,
    unready:
      'この Pod は Ready ではありません。デフォルトでは、Ready の Pod が足りない PDB は Ready でない Pod も退避させません。',
    alwaysAllow: (budget) => ja`${budget}に unhealthyPodEvictionPolicy: AlwaysAllow を設定する`,
  },
  booting: {
    title: (node) => ja`${node}は起動中`,
    sentence: (node, pool) =>
      ja`${pool}のノード${node}は起動中です。課金は始まっていますが、Ready になるまで Pod は配置されません。`,
    until: 'マシンはまだ起動中です。',
  },
  faultEnded: { title: '障害から復旧', sentence: (fault) => ja`${fault}から復旧しました。` },
  capacity: {
    title: (app) => `${app}: 増強が完了`,
    sentence: (app, pods, seconds, slowest, slowestSeconds) =>
      ja`${app}は負荷の上昇から${span(seconds)}で、追加の${podCount(pods)}が Ready になりました。最も時間がかかったのは${slowest}（${span(slowestSeconds)}）です。`,
  },
  pod: {
    title: {
      pulling: 'イメージを pull 中',
      starting: '起動中',
      terminating: '終了中',
      lost: 'ノードが停止',
      stuck: '終了中のまま',
      crashing: '再起動待ち',
      restarting: '再起動待ち',
      ready: '実行中（Ready）',
    },
    pulling: (pod, node) => ja`${pod}は${node}に配置され、ノードがイメージを取得しています。`,
    starting: (pod, node) => ja`${pod}は${node}で起動中です。Ready になるまでリクエストは届きません。`,
    terminating: (pod, node) =>
      ja`${pod}は終了処理中です。リクエストは届きませんが、終了するまで${node}の容量を使い続けます。`,
    lost: (pod, node) => ja`ノード${node}が停止したため、${pod}は何も処理できません。`,
    stuck: (pod, node) =>
      ja`停止したノード${node}は Pod の終了を確認できないため、ノードが削除されるまで${pod}は終了中のままです。`,
    restarting: (pod, node) => ja`${node}の kubelet が${pod}のコンテナを停止しました。この後、再び起動します。`,
    keepsName: 'StatefulSet は同じ名前の Pod を同時に 2 個動かさないため、それまで代わりの Pod を作りません。',
    crashing: (pod, limit, restarts) =>
      ja`${pod}はメモリ制限${limit}を超え、再起動を待っています。これまでに${restarts}回強制終了されました。`,
    ready: (pod, node) => ja`${pod}は${node}で動いており、Ready です。`,
    cpu: (used, request) => `CPU: 使用量 ${used}、リクエスト ${request}`,
    memory: (used, request) => `メモリ: 使用量 ${used}、リクエスト ${request}`,
    atLimit: (wanted, limit) => ja`CPU は${wanted}必要ですが、制限は${limit}です。`,
    starved: (wanted) => ja`CPU は${wanted}必要ですが、ノードが飽和しており、CPU はリクエストに比例して配分されます。`,
  },
  app: {
    title: (app, ready, replicas) => grouped`${app}: ${ready} / ${replicas} Ready`,
    idle: (app, ready) => ja`${app}の Ready の Pod は${ready}個で、負荷はありません。`,
    serving: (app, offered, ready) =>
      ja`${app}は Ready の${podCount(ready)}で、${offered} rps をすべて処理しています。`,
    short: (app, served, offered, bottleneck) =>
      ja`${bottlenecks[bottleneck]}ため、${app}は${offered} rps のうち${served} rps しか処理できていません。`,
    backlog: (messages) => ja`${messages}件のメッセージが処理を待っています。`,
    notAutoscaled: 'オートスケーラーがないため、レプリカ数とリクエストは設定値のままです。',
  },
};
