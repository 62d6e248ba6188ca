import type { Catalog } from '../catalog';
import { listed, podCount, span } from './common';
import { ja } from './phrase';

type Vpa = Catalog['vpa'];
type Advised = Parameters<Vpa['sentences']['off']>[0];

const wants = ({ app, who, target }: Advised): string => ja`${who}は${app}に${target}を推奨しています`;
const instead = (cause: string): string => `${cause}ため、代わりに Pod を退避させました。`;
const LOWEST_HELP =
  'GKE で確認された Pod あたりの最小値です。オープンソース版 Recommender は 25m と 250Mi が下限です。';

export const vpa: Vpa = {
  resources: { cpu: 'CPU', memory: 'メモリ' },
  amount: (resource, amount) => `${resource} ${amount}`,
  noRequest: '未設定',
  titles: {
    recommends: (app, target) => `${app}: 推奨値 ${target}`,
    evicted: (app) => `${app}: サイズ変更のため Pod を退避`,
    resized: (app) => `${app}: インプレースでサイズ変更`,
    silent: (app) => `${app}: 推奨値なし`,
    conflict: (app) => `${app}: HPA と VPA が競合`,
  },
  sentences: {
    off: (advised) => `${wants(advised)}。モードが Off のため、適用はしません。`,
    initial: (advised) => `${wants(advised)}。モードが Initial のため、適用されるのは新しい Pod だけです。`,
    nothingControlled: ({ app, who }) => ja`controlledResources が空のため、${who}は${app}に何も推奨しません。`,
    noLivePod: (advised) =>
      `${wants(advised)}が、更新できるのは、ノード上にあり、コントローラーを持ち、終了中でない Pod だけです。`,
    evicted: ({ who, pod, target, requests }) =>
      ja`${who}が${pod}（${requests}）を退避させました。代わりの Pod は${target}になります。`,
    resized: ({ who, pod, target, requests }) =>
      ja`${who}が${pod}（${requests}）をインプレースで${target}に変更しました。`,
    due: (advised) => ja`${wants(advised)}。次の周期で${advised.pod}を更新します。`,
    closeEnough: (advised) =>
      ja`${wants(advised)}。${advised.pod}（${advised.requests}）は十分に近いため、変更しません。`,
    tooYoung: (advised, until) =>
      ja`${wants(advised)}が、${advised.pod}（${advised.requests}）は推奨範囲内のため、${until}までは変更しません。`,
    requirementsUnmet: (advised) => `${wants(advised)}が、evictionRequirements がその方向の変更を許可していません。`,
    tooFewReplicas: (advised, minReplicas, live) =>
      ja`${wants(advised)}が、${advised.pod}は${advised.requests}のままです。退避には稼働中の Pod が minReplicas（${minReplicas}）個以上必要ですが、今は${live}個です。`,
    tolerance: (advised) => ja`${wants(advised)}が、${advised.pod}の更新は、稼働中の Pod が増えるまで待ちます。`,
    budget: (advised, budget) => ja`${wants(advised)}が、PDB ${budget}が今は${advised.pod}の退避を許可しません。`,
    awaitingRoom: (advised) =>
      ja`${wants(advised)}。${advised.pod}を退避させる前に、クラスタオートスケーラーに空きの確保を依頼しました。`,
    resizeDeferred: (advised) =>
      ja`${wants(advised)}が、${advised.pod}のノードには今、インプレースで変更するだけの空きがありません。`,
    conflict: (app, resources) =>
      ja`警告: ${app}の HPA と VPA がどちらも${listed(resources)}を対象にしており、競合します。`,
  },
  silence: {
    'no-target': (app, who, kind) => ja`${kind} ${app}がないため、${who}は何も推奨しません。`,
    'no-samples': (app, who) =>
      ja`対象コンテナの使用量がまだ得られていないため、${app}に対する${who}の推奨値はありません。`,
    stalled: (app, who) => ja`${who}は停止しています。コントロールプレーンが再起動するまで、${app}の推奨値は出ません。`,
  },
  formula: (resource, percentile, margin, target) => `${resource}: p90 ${percentile} + ${margin} = ${target}`,
  formulaAtFloor: (resource, percentile, margin, floor) =>
    `${resource}: p90 ${percentile} + ${margin} を最小値に引き上げ = ${floor}`,
  steps: {
    clamped: (resource, container, uncapped, target) =>
      ja`${container}のコンテナポリシーにより、${resource}の推奨値は${uncapped}から${target}になります。`,
    cappedByNode: (resource, amount) =>
      ja`最大のノードでも${resource}は${amount}までのため、GKE はそれを超える値を推奨しません。`,
    cappedByQuota: (resource, amount) =>
      ja`Namespace のクォータでは Pod あたりの${resource}が${amount}までのため、GKE はそれを超える値を推奨しません。`,
    hpaEffect: (request, used, percent, targetPercent) =>
      ja`リクエストが${request}になると、使用量${used}は HPA から見て${percent}% です（目標値は${targetPercent}%）。`,
    shortHistory: (seconds) =>
      ja`${seconds > 0 ? `サンプルの期間は ${span(seconds)}です` : '最初のサンプルしかありません'}。履歴が短いほど、推奨範囲は広くなります。`,
    noRequest: (container, resource) => ja`コンテナ${container}には${resource}リクエストがありません。`,
    underBound: (container, resource, request, bound) =>
      ja`${container}の${resource}リクエスト${request}は、下限の${bound}を下回っています。`,
    overBound: (container, resource, request, bound) =>
      ja`${container}の${resource}リクエスト${request}は、上限の${bound}を超えています。`,
    quickOom: '起動から 10 分以内にメモリ不足になったため、推奨値と少しでも差があれば更新します。',
    insideBounds: (difference, threshold, ageSeconds) =>
      ja`リクエストは推奨範囲内で、推奨値との差は CPU とメモリの合計で${difference}です。この場合、差が${threshold}以上で、起動から${span(ageSeconds)}たった Pod だけを更新します。`,
    minReplicasGiven: (count, byDefault, ruleSet) =>
      ja`この VPA の minReplicas は${count}です。未設定なら、ルールセット${ruleSet}のデフォルトは${byDefault}です。`,
    minReplicasDefault: (count, ruleSet) =>
      ja`この VPA には minReplicas がないため、デフォルトの${count}を使います（ルールセット${ruleSet}）。`,
    minReplicasHistory: 'デフォルトは、アップストリームと GKE 1.35.1 以前では 2、GKE 1.35.2 以降では 1 です。',
    replacementGetsTarget: 'ほかの理由で作り直された Pod には、推奨値が適用されます。',
    tolerance: (tolerance, configured) =>
      ja`Updater が同時に停止するのは、${podCount(configured)}のうち${Math.max(1, tolerance)}個までです。`,
    evictsAnyway: 'しばらく空きを待ち、それでも空かなければ Pod を退避させます。',
    fallbacks: {
      unavailable: instead('このルールセットにはインプレースのサイズ変更がない'),
      'qos-change': instead('サイズを変えると QoS クラスが変わる'),
      infeasible: instead('新しいサイズがノードの容量を超える'),
      'deferred-too-long': instead('時間内にノードの空きができなかった'),
    },
    openSource:
      'これはオープンソース版の Recommender で、最小値だけ GKE で確認された値に合わせています。GKE 版は非公開です。',
    denominator: 'VPA は、HPA の使用率の分母であるリクエストを変更します。',
    feedback: 'HPA は Pod の数を変えるため、VPA が学習する Pod あたりの使用量も変わります。',
    ratchet:
      'リクエストが下がると Pod が増え、Pod が増えるとリクエストが下がるため、負荷が一定でもレプリカ数は増え続けます。',
  },
  chart: {
    label: (resource, container) => ja`${container}の${resource}使用量`,
    percentile: (percent) => `p${percent}`,
  },
  table: ['リソース', '下限', '推奨値', '制限前の推奨値', '上限'],
  remedies: {
    moveBound: (bound, resource, uncapped) => ja`${resource}の${bound}を${uncapped}にして、制限前の推奨値を適用させる`,
    apply: '推奨値を自動で適用させる',
    applyWithoutHpa: 'HPA の目標値を使用率ではなく平均値にしてから、推奨値を自動で適用させる',
    lowerMinReplicas: (count) => ja`minReplicas を${count}にする`,
    replacePod: (pod) => ja`${pod}を削除して、推奨値で作り直す`,
    loosenBudget: (budget) => ja`PDB ${budget}を緩めるか、レプリカを増やす`,
    restart: 'コントロールプレーンを再起動する',
    leaveToHpa: (resources) => ja`${listed(resources)}は HPA に任せる`,
    absoluteTarget: 'HPA の目標値を使用率ではなく平均値にする',
    recommendOnly: 'VPA を推奨のみにする',
    useMpa: 'または、CPU でレプリカ数を、メモリでリクエストを調整する MPA を使う',
  },
  parameters: {
    vpaIntervalSeconds: { label: 'VPA の周期', help: 'VPA が使用量の収集、推奨、Pod の更新を行う間隔です。' },
    vpaMinCpu: { label: 'CPU の最小推奨値', help: LOWEST_HELP },
    vpaMinMemory: { label: 'メモリの最小推奨値', help: LOWEST_HELP },
    vpaMargin: { label: '安全マージン', help: 'Recommender が観測した使用量に上乗せする割合です。' },
    vpaMinReplicas: {
      label: 'minReplicas のデフォルト',
      help: 'VPA 側に設定がなければ、稼働中の Pod がこの数以上のときだけ退避させます。',
    },
    vpaEvictionAgeSeconds: {
      label: '退避までの経過時間',
      help: 'リクエストが推奨範囲内の Pod は、起動からこの時間がたつまで更新しません。',
    },
    vpaEvictionTolerance: {
      label: '同時に退避できる割合',
      help: 'ワークロードの Pod のうち、VPA が同時に停止できる割合です。',
    },
    vpaUpdateThreshold: {
      label: '更新のしきい値',
      help: '推奨範囲内の Pod は、推奨値との差がこれ以上のときだけ更新します。',
    },
    vpaInPlaceResize: {
      label: 'インプレースのサイズ変更',
      help: 'InPlaceOrRecreate で実行中の Pod のサイズを変えられるかどうか。無効なら退避させます。',
    },
    vpaResizeDeferralSeconds: {
      label: 'サイズ変更の待ち時間',
      help: 'ノードの空きを待つ時間。過ぎると Pod を退避させます。',
    },
    vpaRoomWaitSeconds: {
      label: '空きの待ち時間',
      help: '代わりの Pod がどこにも入らないとき、退避の前に新しいノードを待つ時間です。',
    },
  },
};
