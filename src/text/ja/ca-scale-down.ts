import { MINUTE } from '../../kube/duration';
import type { Catalog } from '../catalog';
import { grouped } from '../format';
import { listed, podCount, span } from './common';
import { ja } from './phrase';

type Ca = Catalog['ca'];

const resourceNames = { cpu: 'CPU', memory: 'メモリ', gpu: 'GPU' };

/** Each cause is in the plain form, to go before ため. */
export const stays: Ca['stays'] = {
  title: (node) => `${node}: 削除されず`,
  sentence: (node, cause) => ja`${cause}ため、ノード${node}は削除されません。`,
  lifted: (node, cause) =>
    ja`前回の確認では、${cause}ため、ノード ${node}は残されました。その後、状況は変わっています。`,
  besides: (cause) => ja`それを解消しても、${cause}ため、今のままではノードは残ります。`,
  blockers: {
    NotEnoughPdb: (pod, budget) => ja`PDB ${budget}が Pod ${pod}の退避を許可しない`,
    UnmovableKubeSystemPod: (pod) => ja`kube-system の Pod（${pod}）に PDB がない`,
    NotSafeToEvictAnnotation: (pod) => ja`Pod ${pod}にアノテーション safe-to-evict: "false" がある`,
    NotReplicated: (pod) => ja`Pod ${pod}を別の場所で作り直すコントローラーがない`,
    LocalStorageRequested: (pod) => ja`Pod ${pod}がノードのディスクにデータを持っている`,
    ControllerNotFound: (pod) => ja`Pod ${pod}のコントローラーがもう存在しない`,
    MinReplicasReached: (pod) => ja`Pod ${pod}のワークロードのレプリカ数が少なすぎる`,
  },
  budget: {
    minPercent: (percent, expected, wanted) =>
      grouped`minAvailable は ${expected} の ${percent} を切り上げて ${wanted}`,
    minCount: (wanted) => grouped`minAvailable は ${wanted}`,
    maxUnavailable: (amount, expected, wanted) =>
      grouped`${expected} のうち maxUnavailable は ${amount} なので必要数は ${wanted}`,
    formula: (rule, healthy, wanted, allowed) => grouped`${rule}、Ready ${healthy} − ${wanted} = 退避可能数 ${allowed}`,
    evictsFirst: 'オートスケーラーは予備の Pod を先に起動せず、まず退避させるため、どの Pod も動かせません。',
    policyUnread:
      'AlwaysAllow ならドレインは Ready でない Pod を退避できますが、オートスケーラーは退避可能数だけを見て計画します。',
    spentElsewhere: 'PDB が許可する分は、すでにほかの不要なノードに割り当てられています。',
    loosen: (name) => ja`PDB ${name}を maxUnavailable: 1 に変更する`,
    makeReady: (name) => ja`${name}の対象の Pod が Ready になるのを待つか、PDB を緩める`,
  },
  utilization: (resource, requested, allocatable, percent) =>
    `${resourceNames[resource]}: リクエスト ${requested} ÷ 割り当て可能量 ${allocatable} = ${percent}`,
  underThreshold: (resource, percent, threshold) =>
    ja`Pod のリクエストはノードの${resourceNames[resource]}の${percent}で、しきい値の${threshold}を下回っています。`,
  atThreshold: (resource, threshold) =>
    ja`Pod のリクエストはノードの${resourceNames[resource]}のちょうど${threshold}で、しきい値ちょうども対象になります。`,
  awaitedPod: (pod) => ja`アノテーション safe-to-evict: on-completion のある Pod ${pod}がまだ終了していない`,
  goesOnCompletion: '不要な状態は十分に続いているため、こうした Pod がすべて終了すればすぐに削除されます。',
  neverCompletes: '終了するのは Job の Pod だけなので、この Pod は別の理由で消えるまでノードを残します。',
  tooFull: (resource, percent, threshold) =>
    ja`Pod のリクエストが${resourceNames[resource]}の${percent}を占め、しきい値の${threshold}を下回っていない`,
  requestsCount:
    '見るのは使用量ではなくリクエストで、DaemonSet の Pod も含みます。CPU とメモリの大きいほうで判定します。',
  onlySystemPods: 'システム Pod だけでしきい値を超えるため、アプリがなくてもこのノードは削除されません。',
  largerMachines: 'より大きなマシンを使い、システム Pod の割合を下げる',
  lowerRequests: '使用量を大きく上回るリクエストを下げる',
  lowerRequestOf: (app, resource, requested, used) =>
    ja`ピーク時に問題がなければ、${app}の${resourceNames[resource]}リクエストを下げる（このノードの Pod はリクエスト${requested}、現在の使用量${used}）`,
  protectedFor: (seconds) => ja`このような Pod は、作成から${span(seconds)}保護されます。`,
  protectedBefore: 'GKE 1.32.4-gke.1236000 より前は、無期限に保護されていました。',
  protectedForGood: 'このような Pod は無期限に保護されます。GKE 1.32.4-gke.1236000 以降は、最初の 1 時間だけです。',
  daemonSetsNeverBlock: 'DaemonSet の Pod が、このようにノードの削除を妨げることはありません。',
  addBudget: (app) => ja`${app}に maxUnavailable: 1 の PDB を追加する`,
  volumes: (volumes) => ja`${listed(volumes)}のデータが失われてしまいます。`,
  markSafe: (app) => ja`${app}の Pod にアノテーション safe-to-evict: "true" を付ける`,
  noPlace: (pod) => ja`Pod ${pod}をほかのどのノードにも配置できない`,
  noOtherNode: 'ほかに残る予定のノードがありません。',
  destination: (node, reason) => `${node}: ${reason}。`,
  moreDestinations: (nodes) => ja`ほかの${nodes}台にも配置できません。`,
  recheck: 'そのため、オートスケーラーはしばらくこのノードを再確認しません。',
  minSize: (pool, min, zone) => ja`プール${pool}は${zone === null ? '' : `${zone} で`}最小値の${min}台より減らせない`,
  lowerMin: (pool, min) => ja`${pool}の最小値を${min}に下げる`,
  clusterMinimum: (minimum) => ja`クラスタには最低でも${minimum}が必要な`,
  lastNode: 'オートスケーラーはクラスタの最後のノードを必ず残す',
  fixedSize: (pool) => ja`プール${pool}は固定サイズで、自動スケーリングが無効な`,
  annotated: 'アノテーション scale-down-disabled: "true" がある',
  removeAnnotation: 'アノテーションを削除する',
  poolCooldown: (pool) => ja`プール${pool}のサイズが変わったばかりの`,
  notExamined: 'オートスケーラーがまだ確認していない',
};

const roughly = (seconds: number): string => span(seconds < MINUTE ? seconds : seconds - (seconds % MINUTE));

const andOthers = (node: string, others: number): string => (others > 0 ? `${node} ほか ${others} 台` : node);

export const unneeded: Ca['unneeded'] = {
  title: (node, others) => `${andOthers(node, others)}: 不要`,
  sentence: (node, others, at) =>
    ja`ノード${andOthers(node, others)}は不要になりました。このままなら${at}以降に削除できます。`,
  awaits: (pod) =>
    ja`Pod ${pod}にはアノテーション safe-to-evict: on-completion があります。移動先は不要ですが、終了するまでノードは残ります。`,
  empty: '移動が必要な Pod はありません。',
  podsFit: (pods) => ja`${podCount(pods)}は、ほかのノードに配置できます。`,
  timer: (since, seconds, ready) =>
    ja`${since}から不要な状態です。${ready ? '' : 'Ready ではないため、'}削除するには、この状態が${span(seconds)}を超えて続く必要があります。`,
  afterCompletion: (node, others, at) =>
    ja`ノード${andOthers(node, others)}は、on-completion の Pod がなくなれば${at}以降に削除できます。`,
  kept: (node, pool, minNodes, total) =>
    ja`ノード${node}は不要ですが、残る見込みです。ほかのノードが先に削除され、ノードプール${pool}は${total ? '全体で' : 'このゾーンに'}最小${minNodes}台を残します。`,
  pace: (deletions, drains) =>
    ja`同時に削除できるのは${deletions}台まで、そのうち Pod の移動を伴うものは${drains}台までです。`,
};

export const deletion: Ca['deletion'] = {
  title: (node, others) => ja`${andOthers(node, others)}を削除`,
  empty: (node, others, seconds) =>
    ja`不要な状態が${roughly(seconds)}続いた空のノード${andOthers(node, others)}を削除します。`,
  drained: (node, seconds, pods) =>
    ja`不要な状態が${roughly(seconds)}続いたノード${node}を削除します。${listed(pods)}は、ほかのノードに配置できます。`,
  tainted: '新しい Pod が配置されないよう、まずノードに Taint を付けます。',
  evicting: (pods) => ja`PDB が${listed(pods)}の退避を拒否しているため、再試行しています。`,
  stopping: (pods) => ja`${listed(pods)}の終了を待っています。`,
  grace: (seconds) => ja`退避した Pod には終了の猶予期間が与えられます（最長${span(seconds)}）。`,
  failedTitle: (node) => `${node}: 削除を中止`,
  failed: (node, cause) => ja`${cause}ため、ノード${node}の削除を中止しました。`,
  blocked: (pod) => ja`Pod ${pod}を退避できなくなった`,
  notEmpty: (pod) => ja`Pod ${pod}が新たに配置された`,
  refused: (pod, budget, seconds) =>
    ja`${budget === null ? 'PDB' : `PDB ${budget}`}が Pod ${pod}の退避を${span(seconds)}にわたり拒否した`,
  stillRunning: (pod) => ja`Pod ${pod}が時間内に終了しなかった`,
  startsOver: 'ノードは再び Pod を受け入れ、不要な時間は最初から数え直します。',
};
