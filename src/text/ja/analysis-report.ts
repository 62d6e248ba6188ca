import type { report as english } from '../en/analysis-report';
import { grouped } from '../format';
import { counted, listed, nodeCount, podsOf, replicaCount, span } from './common';
import { ja } from './phrase';

export const report: typeof english = {
  notes: {
    cost: (perMonth) => `このペースで月額 ${perMonth}`,
    servedPercent: (failed, offered) => `${counted(offered, '件')}中 ${counted(failed, '件')}が失敗`,
    secondsOverLatencyGoal: (p95) => `実行全体の p95: ${p95}`,
    ofApp: (app, note) => `${app}: ${note}`,
    pendingPodSeconds: '全 Pod の合計',
    evictions: '移動やプリエンプション',
    oomKills: 'メモリ制限の超過',
  },
  usage: {
    title: '使用量、リクエスト、課金対象',
    help: '実行全体の平均です。起動中のノードや GKE の予約分も含め、ノード全体に課金されます。',
    helpOnAutopilot:
      '実行全体の平均です。Pod のリクエストに課金されます。「リクエスト」には、無料の GKE のシステム Pod も含みます。',
    resources: { cpuMilli: 'CPU', memoryBytes: 'メモリ' },
    cores: (amount) => `${amount} vCPU`,
    parts: { used: '使用量', requested: 'リクエスト', paidFor: '課金対象' },
  },
  bill: {
    standard: (region) => ja`Standard のコストは、${region}でのノードの定価です。`,
    autopilot: (region) =>
      ja`Autopilot のコストは、${region}での定価です。Pod のリクエストに課金され、マシンや GPU を選択した場合はノード全体に課金されます。`,
    estimated: 'このリージョンの Autopilot の単価は、us-central1 の単価からの推定です。',
    unpriced: (names, region) =>
      ja`${region}での${listed(names)}の料金は不明のため、us-central1 の料金を使っています。`,
    a4: 'A4 のオンデマンド料金は不明のため、us-central1 のカレンダーモード予約の料金を使っています。',
    leftOut:
      'ディスク、エフェメラルストレージ、ネットワーク、ロギング、割引、1 時間 $0.10 のクラスタ管理料金は含みません。',
  },
  findings: 'わかったこと',
  nothingFound:
    '目立った問題はありません。失敗したリクエストも、待たされた Pod も、削除できなかったノードもありません。',
  lossCauses: {
    notPods: () => 'Pod の数以外がボトルネックになっている間',
    overloadedProbes: () => '過負荷の Pod がプローブに失敗している間',
    nodeLost: () => '停止したノードの Pod にリクエストが送られている間',
    crashing: () => 'コンテナが再起動している間',
    nodeBoot: () => 'Pod がノードの起動を待っている間',
    noRoom: () => 'Pod を置く空きがなく、ノードも追加されない間',
    podStart: () => '新しい Pod が起動している間',
    podsRefused: () => 'ResourceQuota、LimitRange、または Autopilot が Pod の作成を拒否している間',
    hpaAtMax: (replicas) => grouped`HPA が最大値の ${replicas} に達している間`,
    hpaBehind: () => 'HPA が Pod を増やすまでの間',
    noHpa: (replicas) => `HPA がなく ${replicaCount(replicas)}で動いている間`,
  },
  loss: (app, requests, cause, seconds) =>
    ja`${app}では、${cause}（${span(seconds)}）に${counted(requests, '件')}のリクエストが失敗しました。`,
  blockers: {
    NotEnoughPdb: (app, budget) => (budget === null ? ja`${app}の PDB` : `PDB ${budget}`),
    UnmovableKubeSystemPod: (app) => `システムワークロード ${app}`,
    NotSafeToEvictAnnotation: (app) => `退避不可と指定された ${app}`,
    LocalStorageRequested: (app) => ja`${app}のローカルストレージ`,
    NotReplicated: (app) => `コントローラーのない Pod ${app}`,
    ControllerNotFound: (app) => `コントローラーが削除された ${app}`,
    MinReplicasReached: (app) => `レプリカが少なく退避できない ${app}`,
  },
  pinned: (blocker, nodes, seconds, cost, varied) =>
    ja`${blocker}が原因で、使用率の低い${nodeCount(nodes)}${varied ? '（最大時）' : ''}を${span(seconds)}にわたり削除できませんでした。その間のコストは${cost}です。`,
  failedJobs: (app, jobs) => ja`${app}で Job が${counted(jobs, '回')}失敗しました。`,
  probeKills: (app, kills) =>
    ja`${app}のコンテナは、起動を終える前にプローブにより${counted(kills, '回')}強制終了されました。`,
  overloadKills: (app, kills) => ja`Liveness プローブが、過負荷になった${app}のコンテナを${kills}回強制終了しました。`,
  backlog: (app, messages) =>
    ja`${app}には、終了時点で未処理のメッセージが${counted(messages, '件')}残っています。処理率では処理済みとして数えます。`,
  oomKills: (app, kills) => ja`${app}で OOM Kill が${counted(kills, '回')}発生しました。`,
  evictions: (app, pods) => `${podsOf(pods, app)}が退避されました。`,
  pendingPodSeconds: (app, seconds) => ja`${app}の Pod がノードを待った時間は、合計${span(seconds)}です。`,
  overRequested: (app, resource, requested, used) =>
    ja`${resource}: ${app}のリクエストは Pod あたり${requested}ですが、使用量はピークでも${used}でした。`,
};
