import type { Catalog } from '../catalog';
import { formatNumber, grouped } from '../format';
import { listed, podCount, replicaCount, span } from './common';
import { ja } from './phrase';

type Hpa = Catalog['hpa'];
type Measured = Parameters<Hpa['sentences']['up']>[0];

const reading = ({ metric, value, target }: Measured): string => ja`${metric}は${value}（目標値${target}）`;
const stays = (app: string, count: number): string => ja`${app}は${replicaCount(count)}のままです。`;
const scaled = (app: string, who: string, from: number, to: number): string =>
  ja`${who}が${app}のレプリカ数を${formatNumber(from)}から${formatNumber(to)}に${to > from ? '増やし' : '減らし'}ました。`;
const followed: Hpa['sentences']['up'] = (measured, from, to) =>
  ja`${scaled(measured.app, measured.who, from, to)}${reading(measured)}です。`;

const sentences: Hpa['sentences'] = {
  up: followed,
  down: followed,
  byEarlierProposal: (app, who, from, to, held, at) =>
    ja`${scaled(app, who, from, to)}ウィンドウ内に残っている${at}の提案（${held}）に従ったものです。`,
  byStartingPods: (measured, from, to, warming) =>
    ja`${followed(measured, from, to)}この値は、すでに Ready になった${podCount(warming)}の起動時の CPU で膨らんでいます。`,
  onTarget: ({ app, metric, value }, count) => ja`${stays(app, count)}${metric}は${value}で、目標値どおりです。`,
  asleep: ({ app, who, metric, value }) =>
    ja`${who}は${app}を 0 レプリカに保っています。${metric}は${value}で、これが上がると Pod を増やします。`,
  inTolerance: (measured, count, tolerance) =>
    ja`${stays(measured.app, count)}${reading(measured)}で、${tolerance}の許容範囲に収まっています。`,
  roundsUp: (measured, count) =>
    ja`${stays(measured.app, count)}${reading(measured)}で、切り上げると同じ数になります。`,
  fewerPods: (measured, count, serving) =>
    ja`${stays(measured.app, count)}${reading(measured)}ですが、計算に使われるのは稼働中の${serving}個の Pod だけです。`,
  notYetCreated: (measured, count, existing) =>
    ja`${stays(measured.app, count)}${reading(measured)}ですが、これは作成済みの${existing}個の Pod だけで割った値です。`,
  largestWins: (measured, count) =>
    ja`${stays(measured.app, count)}${reading(measured)}で${count}を提案しており、最も大きい提案が採用されるためです。`,
  inDoubt: (measured, count, doubtful) =>
    ja`${stays(measured.app, count)}${reading(measured)}ですが、${measured.who}は${podCount(doubtful)}の有効なサンプルを待っています。`,
  held: (app, count, wanted, held, at, until) =>
    ja`${stays(app, count)}今は${wanted}で足りますが、${at}の提案（${held}）が${until}まで有効です。`,
  heldRising: (app, count, wanted, held, at, until) =>
    ja`${stays(app, count)}今は${wanted}必要ですが、スケールアップのウィンドウにより${at}の提案（${held}）が${until}まで有効です。`,
  atMax: (measured, count, wanted) =>
    ja`${measured.app}は${measured.who}の最大値の${replicaCount(count)}に達しています。${reading(measured)}で、本来は${wanted}必要です。`,
  atMin: (measured, count) =>
    ja`${reading(measured)}ですが、${measured.app}はすでに${measured.who}の最小値の${replicaCount(count)}です。`,
  rateLimited: (app, who, count, wanted) =>
    ja`${stays(app, count)}${who}の behavior が、今は${wanted}への変更を許可していません。`,
  belowMin: (app, who, from, to) =>
    ja`${app}は${replicaCount(from)}で最小値を下回っていたため、${who}は指標を読まずに、まず${to}に戻しました。`,
  aboveMax: (app, who, from, to) =>
    ja`${app}は${replicaCount(from)}で最大値を超えていたため、${who}は指標を読まずに${to}に減らしました。`,
  disabled: (app, who) => ja`${app}は 0 レプリカのため、手動で増やすまで${who}は動作しません。`,
  noTarget: (app, who, name, kind) => ja`スケール対象の${kind} ${app}がないため、${who} ${name}は何もしません。`,
  ambiguous: (app, names) =>
    ja`複数の HPA（${listed(names)}）が同じ Pod を対象にしているため、どれも動作せず、${app}はスケールされません。`,
  failed: (app, who, count, cause) => ja`${who}は${app}を${replicaCount(count)}のままにしています。${cause}。`,
  waiting: (app, who, at) => ja`${app}の新しい${who}は、${at}に最初の同期を行います。`,
};

const steps: Hpa['steps'] = {
  proposes: (metric, value, target, count) => ja`${metric}は${value}（目標値${target}）で、提案は${count}です。`,
  unreadable: (shown, cause) => ja`HPA の表示は${shown}です。${cause}。`,
  largestWins: (metric, count) => ja`指標ごとの提案のうち最大のもの、つまり${metric}の${count}を採用します。`,
  blocksScaleDown: '読めない指標がある間、ほかの指標で Pod を増やすことはできますが、減らすことはできません。',
  usageOverRequests: '使用率は使用量 ÷ リクエストなので、すべての Pod のすべてのコンテナにリクエストが必要です。',
  insideTolerance: (tolerance, low, high) =>
    ja`${tolerance}の許容範囲内なので計算式は適用されません。${low}〜${high}の間は何も起きません。`,
  outsideTolerance: (ratio, tolerance) =>
    ja`比率は${ratio}で、${tolerance}の許容範囲を外れているため、計算式を適用します。`,
  setAside: (count) =>
    ja`起動中の${podCount(count)}は除外します。新しい Pod の CPU は、Ready になり完全なサンプルが 1 つ取れてから数えます。`,
  pending: (count) => ja`Pending の${podCount(count)}は除外します。`,
  missing: (count) => ja`${podCount(count)}にはまだサンプルがありません。`,
  recountIdle: (value, count) =>
    ja`増やしすぎないよう、それらの使用量を 0 と見なします。すると${podCount(count)}の平均は${value}です。`,
  recountBusy: (value, count) =>
    ja`減らしすぎないよう、サンプルのない Pod はフル稼働と見なします。すると${podCount(count)}の平均は${value}です。`,
  reversed: '慎重に見積もると増減の向きが逆になるため、レプリカ数は変えません。',
  warmingUp: (count) =>
    ja`${podCount(count)}は Ready ですが、まだウォームアップ中です。HPA が起動中の Pod を除外するのは、Ready になり完全なサンプルが 1 つ取れるまでです。そのため起動時の CPU が負荷に見え、Pod を増やすたびにそれも増えます。`,
  fewerAt: (metric, value, count) => ja`提案が${count}になるには、${metric}が${value}まで下がる必要があります。`,
  flat: (metric, floor) =>
    ja`レプリカを増やしても、${metric}は${floor}より下がりません。この分は Pod の数に関係しないためです。最大値をいくら上げても、HPA は使い切ってさらに要求します。`,
  memoryStays: 'このメモリはトラフィックに連動しません。Pod の数に関係なく、各 Pod が使い続けます。',
  held: (windowSeconds, held, at) => ja`直近${windowSeconds}秒で最大の提案（${at}の${held}）を維持します。`,
  heldRising: (windowSeconds, held, at) => ja`直近${windowSeconds}秒で最小の提案（${at}の${held}）を維持します。`,
  replaysLate: (windowSeconds) =>
    ja`これはクールダウンではありません。スケールダウンは、負荷の低下を${span(windowSeconds)}遅れでなぞります。`,
  doubling: (limit) =>
    ja`レート制限: behavior がない場合、1 回の同期で増やせるのは 2 倍か 4 の大きいほうまでです。今回は${limit}までです。`,
  policyPods: (amount, periodSeconds, start, limit) =>
    ja`レート制限: ${periodSeconds}秒あたり${podCount(amount)}。${start}を起点に、今回は${limit}までです。`,
  policyPercent: (amount, periodSeconds, start, limit) =>
    ja`レート制限: ${periodSeconds}秒あたり${amount}%。${start}を起点に、今回は${limit}までです。`,
  directionDisabled: 'この方向のスケーリングは behavior で無効になっています。',
  maximum: (count) => ja`最大値は${count}です。`,
  minimum: (count) => ja`最小値は${count}です。`,
  withinBounds: (count, min, max) => ja`${count}は${min}〜${max}の範囲内です。`,
  overwritten: (from, to) =>
    ja`前回の同期の後、HPA 以外によって replicas が${from}から${to}に変更されました。HPA はその値から続けます。`,
  overlap: (selector, others, app) =>
    ja`セレクタ ${selector}は${others}にも一致します。HPA は一致するすべての Pod を数えますが、スケールするのは${app}だけです。`,
  podsOf: (count, app) => ja`${app}の${podCount(count)}`,
  podsOfOthers: (count) => ja`ほか${count}個のワークロードの Pod`,
  ownTolerance: (up, down) => ja`behavior により、許容範囲は目標値の上側が${up}、下側が${down}です。`,
  toleranceDropped: (version) =>
    ja`behavior に tolerance がありますが、Kubernetes ${version}はこのフィールドを破棄します。有効になるのは 1.35 からです。`,
  atZero: '最小値が 0 の HPA は、Pod がない間も Object と External の指標を読み続けます。',
  wakesOnlyItsOwn: '最小値が 0 でも、HPA が起動するのは自分で 0 にしたワークロードだけです。',
  climbsBack: 'HPA は次回以降の同期で、最小値からレート制限の範囲で増やします。',
  contested: (resources) => ja`この使用率の分母である${listed(resources)}のリクエストを、VPA が変更し続けています。`,
  firstSync: 'HPA の最初の同期は、作成から 1 周期後です。',
};

export const hpa: Hpa = {
  metrics: {
    cpu: 'CPU',
    memory: 'メモリ',
    ofContainer: (resource, container) => ja`コンテナ${container}の${resource}`,
    perPod: (value) => `Pod あたり ${value}`,
    unknown: (target) => `<unknown>/${target}`,
  },
  titles: {
    scaled: (app, from, to) => `${app}: ${formatNumber(from)} → ${replicaCount(to)}`,
    stays: (app, count) => `${app}: ${replicaCount(count)}を維持`,
    stuck: (app) => `${app}: スケール不可`,
    waiting: (app) => `${app}: 判断待ち`,
  },
  sentences,
  failures: {
    'api-error': (metric) => ja`指標 API が応答しないため、${metric}の値がわかりません`,
    'no-samples': (metric) => ja`${metric}を報告した Pod がまだありません`,
    'no-pods': (metric) => ja`${metric}を測定する対象の Pod がありません`,
    'none-usable': (metric) => ja`すべての Pod が起動中か終了中のため、${metric}の有効なサンプルがありません`,
    'no-such-container': (metric) => ja`${metric}を測定する設定ですが、Pod にそのコンテナがありません`,
    'zero-request': (metric) => ja`${metric}のリクエストが 0 のため、使用率を計算できません`,
    missingRequest: (metric, container) =>
      ja`コンテナ${container}に${metric}リクエストがないため、ワークロード全体の使用率を計算できません`,
  },
  formula: {
    average: (value, count) => grouped`${count} 個で ${value}`,
    held: (count) => grouped`安定化ウィンドウにより ${count}`,
    limited: (count) => grouped`制限により ${count}`,
  },
  steps,
  remedies: {
    raiseMax: (count) => ja`最大値を${count}に上げる`,
    roomFirst: 'すでに必要とされている Pod の置き場所を先に確保する（それまでは最大値を上げても動く Pod は増えません）',
    raiseRequest: (container, metric, amount) => ja`コンテナ${container}の${metric}リクエストを${amount}に上げる`,
    raiseRequestAndLimit: (container, metric, amount) =>
      ja`コンテナ${container}の${metric}リクエストと上限を${amount}に上げる`,
    raiseTarget: (floor) => ja`目標値を${floor}より高くする`,
    otherMetric: (metric) => ja`${metric}を指標から外し、Pod を増やすと下がる指標を使う`,
    lowerMin: (count) => ja`最小値を${count}に下げる`,
    shortenWindow: (seconds) => ja`ウィンドウを${seconds}秒に短縮する`,
    dropMetric: (metric) => ja`${metric}を指標から外す`,
    addRequest: (container, metric, amount) => ja`${container}に${metric}リクエスト${amount}を設定する`,
    readyAfterWarmup: (seconds) => ja`ウォームアップが終わる${seconds}秒後まで Pod を Ready にしない`,
    scaleUp: (count) => ja`${replicaCount(count)}にスケールする`,
    deleteHpa: (name) => ja`HPA ${name}を削除する`,
    restoreMetrics: '指標の障害を終了する',
    lowerTarget: '目標値を下げて、早めに反応させる',
    loosenRate: 'behavior で 1 回の変更幅を広げるか、ピークの前に最小値を上げておく',
    ownSelector: (app) =>
      ja`${app}のセレクタと Pod に、ほかの Pod にないラベルを追加する。セレクタは変更できないため、${app}を削除して作り直す`,
    fixTarget: 'scaleTargetRef に同じ Namespace の Deployment、StatefulSet、Rollout のどれかを指定する',
  },
  keda: {
    woke: (app, to) => ja`トリガーがアクティブになったため、KEDA が${app}を${replicaCount(to)}で起動しました。`,
    active: (app) => ja`${app}のトリガーがアクティブなため、KEDA はレプリカ数を HPA に任せています。`,
    cooling: (app, until) =>
      ja`${app}にアクティブなトリガーはありません。このままなら、KEDA は${until}に休止させます。`,
    slept: (app, to) => ja`アクティブなトリガーがないため、KEDA が${app}を${replicaCount(to)}に減らしました。`,
    idle: (app, count) => ja`トリガーがアクティブになるまで、KEDA は${app}を${replicaCount(count)}に保ちます。`,
    trigger: (name, value, activation) =>
      ja`トリガー${name}の値は${value}です。${activation}を超えるとアクティブになります。`,
    raised: (app, to) => ja`KEDA が${app}を最小値の${replicaCount(to)}に増やしました。`,
    held: (app, count, isOut) =>
      ja`${stays(app, count)}ScaledObject のアノテーションにより、スケール${isOut ? 'アウト' : 'イン'}が一時停止されています。`,
    paused: (app, count) => ja`KEDA は一時停止中で、${app}を${replicaCount(count)}に固定します。`,
    pausedAsItIs:
      'アノテーション paused があると、KEDA はポーリングを止めて HPA を削除するため、レプリカ数は変わりません。',
    pausedAt: (count) =>
      ja`アノテーション paused-replicas があると、KEDA はポーリングを止めて HPA を削除し、レプリカ数を${count}にします。`,
    forced: 'アノテーション force-activation は、アクティブなトリガーと同じ扱いです。',
    resume: '自動スケーリングを再開する',
    failed: (app) => ja`${app}の指標の値が得られないため、KEDA は Pod を減らしません。`,
    unreadable: (name) => ja`トリガー${name}の取得元が応答しません。`,
    noFallback: 'この ScaledObject には、障害時のレプリカ数を決める fallback がありません。',
    fallsBackAfter: (failures) => ja`連続した失敗が${failures}回を超えると、フォールバックが始まります。`,
    fallback: (app, count) => ja`${app}のトリガーを読めないため、KEDA は${replicaCount(count)}にフォールバックします。`,
    standIn: (failures, count) =>
      ja`${failures}回続けて失敗したため、KEDA は HPA の提案が${count}になる値を返します。ウィンドウと制限は引き続き適用されます。`,
    missingTarget: (app, name, type) =>
      ja`${type}トリガー${name}の目標値がわからないため、${app}はスケールされません。`,
    unknownFormula: (app) =>
      ja`Scalescope が式を計算できないため、${app}はスケールされません。KEDA では有効な式の場合もあります。`,
    rewriteFormula:
      'KEDA のフォームで、トリガー名、四則演算、比較、if と else、max などの関数を使い、数値になる式に書き換える',
    giveTarget: (name, key) => ja`トリガー${name}の目標値を、KEDA のフォームか、トリガーの metadata の${key}に入力する`,
    reads: (name, value) => ja`トリガー${name}の値は${value}です。`,
    formula: (formula, value, activation) =>
      ja`式${formula}の値は${value}で、${activation}を超えるとアクティブになります。各トリガーの目標値の代わりに、式の目標値を使います。`,
    noNumber: (formula) => ja`式${formula}は、0 での除算などにより数値になりません。`,
    capped: (name, lag, partitions, value) =>
      ja`トリガー${name}のラグは${lag}ですが、目標値の${partitions}パーティション分である${value}を返します。`,
    atPartitions: (app, count, partitions) =>
      ja`${stays(app, count)}処理は遅れていますが、パーティションが${partitions}個のため、Pod を増やしても待機するだけです。`,
    cooldown: (seconds) => ja`クールダウンは、トリガーが最後にアクティブだった時点から${span(seconds)}です。`,
  },
  parameters: {
    hpaSyncSeconds: { label: 'HPA の同期周期', help: '各 HPA が指標を読んで判断する間隔です。' },
    hpaTolerance: { label: 'HPA の許容範囲', help: '指標と目標値の差がこの範囲内なら、HPA は反応しません。' },
    hpaDownscaleWindowSeconds: {
      label: 'スケールダウンのウィンドウ',
      help: '最大の提案を維持する時間。HPA 側の設定があればそちらが優先されます。',
    },
    hpaCpuInitializationSeconds: {
      label: 'CPU の初期化期間',
      help: 'この期間、新しい Pod の CPU は Ready になり完全なサンプルが取れてから数えます。',
    },
    hpaInitialReadinessSeconds: {
      label: '初回 Readiness の遅延',
      help: '起動からこの時間内に Ready でなくなった Pod は、一度も Ready になっていないと見なします。',
    },
  },
};
