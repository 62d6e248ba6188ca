import type { Catalog } from '../catalog';

export const parameters: Catalog['ca']['parameters'] = {
  caScanSeconds: { label: 'スキャン間隔', help: 'クラスタオートスケーラーがクラスタを確認する間隔です。' },
  caExpander: {
    label: 'エクスパンダー',
    help: '候補のプールが複数あるときの選び方です。GKE は料金で選びますが、2021 年当時の計算式は不明です。',
  },
  caLocationPolicy: {
    label: 'ロケーションポリシー',
    help: 'BALANCED はゾーン間を均等にし、ANY はしません。デフォルトでは Spot のプールだけが ANY です。',
  },
  caNewPodDelaySeconds: {
    label: '新しい Pod の猶予',
    help: '作成からこの時間を過ぎた Pending の Pod だけが、スケールアップの契機になります。',
  },
  caExpendableBelowPriority: {
    label: '無視する優先度',
    help: '優先度がこれより低い Pod は、スケールアップを起こさず、スケールダウンも妨げません。',
  },
  caMaxNodesTotal: { label: 'ノード総数の上限', help: 'この数を超えてノードを追加しません。0 は無制限です。' },
  caMaxNodesPerScaleUp: { label: '1 回の追加上限', help: '1 回のスケールアップで追加するノードの最大数です。' },
  caEnforceMinSize: {
    label: 'プールの最小値を強制',
    help: 'Pending の Pod がなくても、最小値未満のプールを増やします。',
  },
  caForceDaemonSets: {
    label: '全 DaemonSet を想定',
    help: 'プールの既存ノードにないものも含め、すべての DaemonSet が新しいノードで動くと想定します。',
  },
  caProvisionTimeoutSeconds: {
    label: 'プロビジョニングのタイムアウト',
    help: 'この時間内にノードが参加しなければ、スケールアップは失敗です。',
  },
  caBackoffSeconds: {
    label: '初回のバックオフ',
    help: 'スケールアップの失敗後、そのゾーンでプールを増やさない時間です。',
  },
  caMaxBackoffSeconds: { label: '最大のバックオフ', help: 'バックオフは失敗のたびに 2 倍になり、この値で止まります。' },
  caBackoffResetSeconds: {
    label: 'バックオフのリセット',
    help: 'この時間失敗がなければ、バックオフは初期値に戻ります。',
  },
  caOkUnreadyNodes: {
    label: 'NotReady の許容台数',
    help: 'この台数までは、割合に関係なくオートスケーラーは止まりません。',
  },
  caMaxUnreadyShare: {
    label: 'NotReady の許容割合',
    help: 'Ready でないノードがこの割合を超えると、オートスケーラーは一時停止します。',
  },
  caUtilizationThreshold: {
    label: 'スケールダウンのしきい値',
    help: 'CPU とメモリのリクエストがどちらも割り当て可能量のこの割合未満なら、削除の候補になります。',
  },
  caGpuUtilizationThreshold: { label: 'GPU のしきい値', help: 'GPU ノード用のしきい値です。GPU だけで判定します。' },
  caRemovesAtThreshold: {
    label: 'しきい値ちょうども対象',
    help: 'リクエストがしきい値ちょうどのノードも削除の対象にします。',
  },
  caUnneededSeconds: { label: '削除までの時間', help: '不要な状態がこの時間続くと、ノードを削除します。' },
  caOptimizedThreshold: {
    label: 'しきい値（最適化）',
    help: 'optimize-utilization プロファイルでのしきい値です。Google は公開していません。',
  },
  caOptimizedUnneededSeconds: {
    label: '削除までの時間（最適化）',
    help: 'optimize-utilization プロファイルでの時間です。Google は公開していません。',
  },
  caUnreadySeconds: { label: '削除までの時間（NotReady）', help: 'Ready でないノードを削除するまでの時間です。' },
  caDelayAfterAddSeconds: { label: '追加後の休止', help: 'ノードの追加後、この時間はノードを削除しません。' },
  caDelayAfterDeleteSeconds: { label: '削除後の休止', help: '削除の開始後、この時間は次のノードを削除しません。' },
  caDelayPerGroup: {
    label: 'プールごとに休止',
    help: 'これらの休止をクラスタ全体ではなく、該当するプールとゾーンだけに適用します。',
  },
  caRecheckSeconds: { label: '再確認までの時間', help: 'Pod を移動できなかったノードは、この時間は再確認しません。' },
  caIgnoreDaemonSets: { label: 'DaemonSet の Pod を無視', help: 'ノードの使用率に DaemonSet の Pod を含めません。' },
  caIgnoreMirrorPods: { label: '静的 Pod を無視', help: 'ノードの使用率に kube-proxy などの静的 Pod を含めません。' },
  caMinCores: { label: 'クラスタの最小 vCPU', help: 'クラスタの vCPU がこれを下回る場合は、ノードを削除しません。' },
  caMinMemoryMiB: {
    label: 'クラスタの最小メモリ',
    help: 'クラスタのメモリがこれを下回る場合は、ノードを削除しません。',
  },
  caMaxDeletions: { label: '同時削除数', help: '同時に削除するノードの最大数です。' },
  caMaxDrains: { label: '同時ドレイン数', help: 'そのうち、Pod の移動を伴うノードの最大数です。' },
  caDelayAfterTaintSeconds: {
    label: 'Taint 後の待ち時間',
    help: '削除用の Taint を付けてから Pod を退避させるまでの時間です。',
  },
  caMaxGraceSeconds: {
    label: 'ドレインの制限時間',
    help: 'Pod 側の猶予期間に関係なく、退避した Pod の終了を待つ最大の時間です。',
  },
  caCriticalPodsLast: {
    label: '重要な Pod は最後',
    help: 'システムに重要な Pod は最後に退避させ、終了を 10 分待ちます。',
  },
  caMaxEvictionSeconds: {
    label: '退避の再試行時間',
    help: '拒否された退避を再試行する時間。過ぎると削除を中止します。',
  },
  caSystemPodsBlock: {
    label: 'kube-system の Pod でブロック',
    help: 'PDB のない kube-system の Pod が、ノードの削除を妨げるかどうかです。',
  },
  caSystemPodBlockSeconds: {
    label: 'kube-system の Pod の保護期間',
    help: 'while-young の場合、作成からこの時間がたつまでノードの削除を妨げます。',
  },
  caAwaitsCompletion: {
    label: 'on-completion の Pod を待つ',
    help: 'safe-to-evict: on-completion の Pod は退避させず、終了してからノードを削除します。',
  },
  caLocalStorageBlocks: {
    label: 'ローカルストレージでブロック',
    help: 'hostPath やディスク上の emptyDir を持つ Pod が、ノードの削除を妨げます。',
  },
  caCustomControllersBlock: {
    label: 'カスタムコントローラーでブロック',
    help: '組み込み以外のコントローラーが所有する Pod が、ノードの削除を妨げます。',
  },
  caMinReplicas: {
    label: '移動に必要なレプリカ数',
    help: 'レプリカ数がこれ未満の Deployment の Pod は、ノードの削除を妨げます。',
  },
  napFamily: {
    label: 'デフォルトのマシンファミリー',
    help: 'Pod の指定がないときのファミリーです。2021 年初めまでは N1、それ以降は E2 です。',
  },
  napMaxDefaultVcpu: {
    label: 'デフォルトの最大マシン',
    help: 'ファミリーの指定がないときに選ばれるマシンの最大 vCPU 数です。',
  },
  napFallbackFamily: {
    label: '大きな Pod 用のファミリー',
    help: 'デフォルトのファミリーに収まらない Pod に使うファミリーです。',
  },
  napCustomTypes: {
    label: 'カスタム マシンタイプ',
    help: '事前定義のサイズの間を埋めるいくつかのカスタムタイプも、新しいプールの候補にします。',
  },
  napMaxNodesPerZone: {
    label: '新しいプールのサイズ',
    help: '自動プロビジョニングで作るプールの、ゾーンあたりの最大ノード数です。',
  },
  napDiskSizeGb: {
    label: '新しいプールのブートディスク',
    help: '単位は GB。Pod がリクエストできる一時ストレージの量を決めます。',
  },
  napMaxGroups: {
    label: '新しいプールの上限',
    help: '自動プロビジョニングで持てるプールの最大数です。ゾーンごとに 1 つと数えます。',
  },
  napNewPoolPenalty: {
    label: '新規プールのペナルティ',
    help: 'gke-price では、新しいプールのスコアを 1.5 倍（GPU 付きは 1.1 倍）にします。',
  },
  napConcurrentPools: { label: 'プールの同時作成', help: '複数のプールを順番にではなく、同時に作成します。' },
};
