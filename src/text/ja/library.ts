import type { Catalog } from '../catalog';

export const library: Catalog['library'] = {
  'one-app': {
    title: 'アプリ 1 つ',
    summary: '負荷で CPU が上がり、HPA が Pod を増やし、Pod が待ち、ノードが来ます。',
  },
  'flash-sale': {
    title: 'タイムセール',
    summary: '負荷が急増し、HPA が Pod を、CA がノードを増やして、また減らします。',
  },
  'dedicated-pool': {
    title: '専用プール',
    summary: 'Taint 付きのプールを指定し、かつ許容するまで、Pod は待ち続けます。',
  },
  'right-sizing': { title: 'サイズの適正化', summary: 'VPA がリクエストを修正し、空いたノードを CA が削除します。' },
  'auto-provisioning': {
    title: 'オンデマンドのプール',
    summary: 'NAP がチーム用と GPU 用のプールを作成し、使い終わると削除します。',
  },
  'queue-on-spot': {
    title: 'Spot 上のキュー処理',
    summary: 'ノードが回収されるなか、ワーカーがバックログに追従します。',
  },
  'zone-outage': { title: 'ゾーン障害', summary: 'リージョンクラスタが 3 つのゾーンのうち 1 つを失います。' },
  'node-upgrade': {
    title: 'ノードのアップグレード',
    summary: 'ノードを 1 台ずつ入れ替えますが、PDB がドレインを 1 時間止めます。',
  },
  'compute-class': {
    title: 'ComputeClass',
    summary: 'Spot が在庫切れになり、新しい Pod はオンデマンドのノードに回ります。在庫が戻ると Spot へ移ります。',
  },
  autopilot: {
    title: 'Autopilot',
    summary: 'GKE が小さいリクエストを引き上げ、Pod 単位で課金し、ノードも用意します。',
  },
  'memory-leak': {
    title: 'メモリリーク',
    summary: 'Pod が制限に達して再起動します。CPU を見る HPA では防げません。',
  },
  'shop-of-ten': {
    title: '10 サービスのショップ',
    summary: 'HPA はセールに追従しますが、小さなサービス 1 つが全体を止めます。',
  },
  'retry-storm': { title: '再試行ストーム', summary: '急増は 30 秒だけですが、障害は再試行を止めるまで続きます。' },
  'db-connections': {
    title: 'Pod を増やすと悪化する',
    summary: 'HPA が Pod を増やし、データベースの接続が足りなくなります。',
  },
  'sticky-grpc': {
    title: 'gRPC の負荷が偏る',
    summary: '古い Pod は過負荷で新しい Pod は空いていますが、HPA は平均を見ます。',
  },
  'llm-on-gpus': {
    title: 'GPU 上の LLM',
    summary: 'HPA がキューに追従します。新しい Pod は GPU とモデルの読み込みを待ちます。',
  },
  'a-week': { title: '1 週間', summary: '5 つのオートスケーラーが動く 7 日間です。最高速で再生してください。' },
  'full-scale': {
    title: '5,000 ノード',
    summary: '150,000 個の Pod があり、1 つのアプリが急に 10,000 個の追加を必要とします。',
  },
  f01: { title: '目標値未満なのに減らない', summary: 'トラフィックがなくなっても、5 レプリカのままです。' },
  f02: { title: '目標値超えなのに増えない', summary: '目標値 60% に対して CPU は 65% ですが、何も起きません。' },
  f03: { title: 'サイドカーで HPA が止まる', summary: 'Pod は過負荷なのに、HPA の表示は <unknown> です。' },
  f04: { title: 'ウィンドウはクールダウンではない', summary: 'わずか 2 分の間隔で 2 回スケールダウンします。' },
  f05: { title: 'デプロイでレプリカが減る', summary: '同じマニフェストを適用すると、14 個の Pod が 2 個になります。' },
  f06: { title: 'ロールアウトで最大値に達する', summary: 'トラフィックは同じなのに、再起動で Pod が 5 倍になります。' },
  f07: { title: 'HPA と VPA の競合', summary: '負荷は一定なのに、レプリカが 2 週間じわじわ増えます。' },
  f08: { title: 'VPA が適用されない', summary: '4 倍の CPU を推奨しているのに、Pod は変わりません。' },
  f09: { title: 'PDB でノードが減らない', summary: 'ほぼ空のノード 3 台が、2 時間後も残っています。' },
  f10: {
    title: 'システム Pod でノードが残る',
    summary: '小さな kube-system の Pod 1 個のために、ノード 1 台が残ります。',
  },
  f11: {
    title: '上限で手動のプールが止まる',
    summary: 'プールの最大値には余裕があるのに、Pod は Pending のままです。',
  },
  f12: {
    title: 'アフィニティだけではプールができない',
    summary: '自動プロビジョニングは有効なのに、Pod は Pending のままです。',
  },
  f13: { title: '分散したはずが 1 ゾーンに', summary: 'ゾーン分散の制約があるのに、全 Pod が同じゾーンに集まります。' },
  f14: { title: 'プレースホルダーで余裕を確保', summary: 'ノードが補充されるかどうかは、優先度で決まります。' },
};
