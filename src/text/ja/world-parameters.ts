import type { Catalog } from '../catalog';

export const parameters: Catalog['world']['parameters'] = {
  nodeBootSeconds: {
    label: 'ノードの起動',
    help: 'ノードを要求してから Pod を置けるまでの時間。Google によると 80〜120 秒です。',
  },
  poolCreationSeconds: { label: 'プールの作成', help: '新しいプールで最初のノードが起動を始めるまでの時間です。' },
  imagePullSeconds: { label: 'イメージの pull', help: 'ノード上でアプリの最初の Pod が起動するまでの待ち時間です。' },
  metricScrapeSeconds: { label: '指標の収集', help: 'Pod の使用量を収集する間隔で、平均を取る期間でもあります。' },
  externalMetricSeconds: { label: '外部指標', help: 'Object 指標と External 指標を収集する間隔です。' },
  requestTimeoutSeconds: {
    label: 'リクエストのタイムアウト',
    help: 'キューで待つリクエストが失敗するまでの時間です。',
  },
  restartBackoffSeconds: {
    label: '再起動の待ち時間',
    help: '連続 2 回目の再起動までの待ち時間。毎回 2 倍になります。初回はすぐに再起動します。',
  },
  maxRestartBackoffSeconds: { label: '再起動の最大待ち時間', help: '再起動までの待ち時間の上限です。' },
  memoryPressureSeconds: {
    label: 'メモリ逼迫の継続時間',
    help: 'メモリ不足の後、ノードが新しい Pod を受け入れない時間です。',
  },
  nodeUnreachableSeconds: { label: 'ハートビートの猶予', help: '停止したノードが Ready と見なされ続ける時間です。' },
  defaultTolerationSeconds: {
    label: '障害ノードに残る時間',
    help: '到達不能なノード上の Pod が置き換えられるまでの時間です。',
  },
  nodeRepairSeconds: { label: 'ノードの自動修復', help: 'NotReady のノードを GKE が作り直すまでの時間です。' },
  spotNoticeSeconds: {
    label: 'Spot の終了通知',
    help: '回収の通知からマシンが消えるまでの時間。Pod が使えるのはその半分です。',
  },
  spotPreemptionRate: {
    label: 'Spot の回収率',
    help: '1 時間に回収される Spot ノードの割合です。回収率の指定がないプールに適用されます。',
  },
  maxPodsPerNode: { label: 'ノードあたりの Pod 数', help: '新しいノードに置ける Pod の最大数です。' },
  capReservations: {
    label: 'GKE 1.37 の予約量',
    help: '1.37 以降で作成したプールと同様に、新しいノードのメモリと CPU の予約を減らします。',
  },
  systemPodSet: { label: 'システム Pod', help: 'どの年の GKE のシステム Pod をノードで動かすかを選びます。' },
  systemPodCpuShare: {
    label: 'システム Pod の CPU 使用率',
    help: 'CPU リクエストのうち、システム Pod が実際に使う割合です。',
  },
  systemPodMemoryShare: {
    label: 'システム Pod のメモリ使用率',
    help: 'メモリリクエストのうち、システム Pod が実際に使う割合です。',
  },
};
