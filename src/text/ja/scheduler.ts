import type { Catalog } from '../catalog';
import { listed, nodeCount, podCount, podsOf } from './common';
import { ja } from './phrase';

type Scheduler = Catalog['scheduler'];

const subject = (pods: number, pod: string, app: string): string => (pods === 1 ? `Pod ${pod}` : podsOf(pods, app));

/** Each is a whole sentence but for its full stop, as it follows a colon or another sentence. */
const misfits: Scheduler['misfits'] = {
  otherNodeNamed: 'Pod が名前で指定したノードではありません',
  cordoned: 'cordon されています',
  taint: (taint) => ja`Taint ${taint}が許容されていません`,
  leaving: 'クラスタオートスケーラーが削除中です',
  notReady: 'Ready ではありません',
  nodeAffinity: 'ラベルが Pod のノードセレクタまたはアフィニティに一致しません',
  wantedLabels: (wanted) => ja`Pod が要求するラベル（${wanted}）に一致しません`,
  or: 'または',
  hostPort: (port) => ja`ホストポート${port}は使用中です`,
  tooManyPods: (maxPods) => ja`Pod 数の上限（${maxPods}個）に達しています`,
  resourceNames: { cpu: 'CPU', memory: 'メモリ', 'ephemeral-storage': '一時ストレージ' },
  memoryPressure: 'メモリが逼迫しています',
  short: (resource, needed, free) => ja`${resource}が足りません（リクエスト${needed}、空きは最大${free}）`,
  tooSmall: (resource, needed, allocatable) =>
    ja`空の状態でも${resource}が足りません（リクエスト${needed}、割り当て可能量${allocatable}）`,
  absent: (resource) => ja`${resource}がありません`,
  spreadLabel: (key) => ja`トポロジ分散に必要なラベル${key}がありません`,
  spreadSkew: (domain, count, lowest, maxSkew) =>
    ja`分散が偏りすぎます（${domain}に対象の${podCount(count)}、最少は${lowest}個、maxSkew は${maxSkew}）`,
  podAffinity: (domain) => ja`アフィニティの対象の Pod が同じ${domain}にありません`,
  podAntiAffinity: (domain) => ja`アンチアフィニティの対象の Pod が同じ${domain}にあります`,
  existingAntiAffinity: (domain) => ja`同じ${domain}の Pod が、アンチアフィニティでこの Pod を拒んでいます`,
  domainNames: { hostname: 'ノード', zone: 'ゾーン' },
  onNodes: (nodes, reason) => `${nodeCount(nodes)}: ${reason}`,
  onNamedNodes: (nodes, examples, reason) =>
    ja`${listed(examples)}${nodes > examples.length ? `ほか ${nodes - examples.length} 台` : ''}: ${reason}。`,
};

const pending: Scheduler['pending'] = {
  title: (app, pods) => `${app}: ${podCount(pods)}が Pending`,
  sentence: (pods, pod, app, reasons) =>
    ja`配置できるノードがないため、${subject(pods, pod, app)}は Pending です。${reasons.join('。')}。`,
  noNodes: (pods, pod, app) => ja`クラスタにノードがないため、${subject(pods, pod, app)}は Pending です。`,
  awaiting: (pod, pool) =>
    ja`Pod ${pod}は、${pool}の新しいノードが Ready になるまで Pending です。現在のノードには配置できません。`,
  outdated: (app) => ja`この Pod は${app}の古いバージョンから作られており、その後の変更は反映されていません。`,
  replace: (app) =>
    ja`${app}の Pending の Pod を削除して、最新のバージョンで作り直す（StatefulSet は自動では作り直しません）`,
  addNodeTo: (pool) => ja`Pod が要求するラベルを持つプール${pool}にノードを追加する`,
  requestsCount: 'ここで見るのはリクエストだけです。実際の使用量は関係ありません。',
  preemption: {
    never: (priority) => ja`優先度は${priority}ですが、preemptionPolicy が Never のため、ほかの Pod を退避させません。`,
    noLowerPods: (priority) => ja`優先度が${priority}より低い Pod がないため、プリエンプションはできません。`,
    notEnough: (priority) => ja`優先度が${priority}より低い Pod を退避させても、配置できません。`,
  },
  tolerate: (app, taints, node) => ja`${app}に${listed(taints)}の Toleration を追加する（${node}に配置可能になります）`,
  lowerRequest: (resource, container, from, to, node) =>
    ja`コンテナ${container}の${resource}リクエストを${from}から${to}に下げる（${node}に 1 個配置可能になります）`,
  softenSpread: (app) => ja`${app}のトポロジ分散を必須から優先（ScheduleAnyway）に変える`,
  uncordon: (node) => ja`${node}の cordon を解除する`,
  addNodes: 'この Pod が使えるノードを増やす（自動スケーリングが有効なプールは、上限の範囲で自動的に追加します）',
  addLabels: 'Pod が要求するラベルをプールに付けるか、ノードセレクタやアフィニティを変更する',
};

const victim = (pod: string, priority: number): string => `${pod}（優先度 ${priority}）`;

const preempting: Scheduler['preempting'] = {
  title: (pod, victims) => ja`${pod}が${podCount(victims)}をプリエンプト`,
  victim,
  more: (pods) => `ほか ${pods} 個`,
  sentence: (pod, priority, victims, node) =>
    ja`Pod ${victim(pod, priority)}を配置できるノードがないため、スケジューラーは${node}から${listed(victims)}を退避させて空きを作りました。`,
  choice: 'すべてのノードのうち、失われる Pod の重要度が最も低いノードです。',
  budgetBreaks: (pods) =>
    ja`${podCount(pods)}について PDB に違反します。プリエンプションが PDB を守るのは、ほかに選択肢があるときだけです。`,
  held: (node) => ja`${node}の空きはこの Pod のために確保されるので、新しいノードを待つ必要はありません。`,
  waitingTitle: (pod) => `${pod}: 空き待ち`,
  waiting: (pod, priority, victims, node) =>
    ja`Pod ${victim(pod, priority)}は${node}に配置される予定です。${victims.length > 0 ? ja`${listed(victims)}の終了を待っています。` : ''}`,
};

const placed: Scheduler['placed'] = {
  title: (node) => ja`${node}にある理由`,
  pinned: (pod, node) => ja`Pod ${pod}は、DaemonSet が${node}用に作成したものです。`,
  onlyChoice: (pod, node) => ja`Pod ${pod}は、配置できる唯一のノード${node}で動いています。`,
  best: (pod, node, feasible) =>
    ja`Pod ${pod}は、配置できる${nodeCount(feasible)}のうちスコアが最も高い${node}で動いています。`,
  overtaken: (pod, node, better) =>
    ja`Pod ${pod}は${node}に残ります。今なら新しい Pod は${better}に配置されますが、スケジューラーは実行中の Pod を移動しません。`,
  noLongerFits: (pod, node, reason) =>
    ja`Pod ${pod}は${node}に残りますが、今なら配置されません。${reason}。これらのルールが確認されるのは配置のときだけです。`,
  fitting: (feasible, nodes) => ja`${nodeCount(nodes)}のうち${feasible}台に配置できます。`,
  strategies: {
    LeastAllocated: 'balanced プロファイルは、最も空いているノードを優先します。',
    MostAllocated:
      'optimize-utilization プロファイルは最も埋まっているノードを優先しますが、分散の重みはその 2 倍です。',
  },
  scoredNow: '今配置し直した場合のスコアです。同点ならランダムに決まります。',
  node: 'ノード',
  total: '合計',
  plugins: {
    TaintToleration: 'ソフト Taint',
    NodeAffinity: 'ノードアフィニティ',
    NodeResourcesFit: '空き',
    NodeResourcesBalancedAllocation: 'バランス',
    PodTopologySpread: '分散',
    InterPodAffinity: 'Pod アフィニティ',
  },
};

const zones: Scheduler['zones'] = {
  title: (app, seen, all) => `${app}: ${all} ゾーン中 ${seen} ゾーンに分散`,
  sentence: (app, seen, unseen) =>
    ja`スケジューラーはノードのあるゾーンしか認識しないため、${app}は${listed(seen)}だけに配置され、${listed(unseen)}は対象外になります。`,
  formula: (most, fewest, maxSkew) => `偏り = ${most} − ${fewest} = ${most - fewest}、maxSkew ${maxSkew}`,
  seen: (zone, pods) => ja`${zone}にはノードがあり、対象の Pod は${pods}個です。`,
  unseen: (zone) => ja`${zone}にはこの Pod が使えるノードがないため、Pod が 0 個のゾーンとしては数えられません。`,
  nothingPending:
    '分散制約で Pending になる Pod がないため、クラスタオートスケーラーがそこにノードを追加する理由もありません。',
  setMinDomains: (count) =>
    ja`minDomains: ${count}を設定し、同じリビジョンの Pod だけを数える（全ゾーンにノードができるまで Pod が待つようになります）`,
};

export const scheduler: Scheduler = { misfits, pending, preempting, placed, zones };
