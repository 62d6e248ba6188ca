import type { Catalog } from '../catalog';
import { grouped } from '../format';
import { listed, nodeCount, podCount, podsOf, span } from './common';
import { ja } from './phrase';

type Ca = Catalog['ca'];

export const scaleUp: Ca['scaleUp'] = {
  title: (pool, nodes) => `${pool}: ${nodeCount(nodes)}を追加`,
  newPoolTitle: (machineType, nodes) => grouped`新しいプール: ${machineType} × ${nodes}`,
  podsOf,
  otherApps: (pods) => ja`その他の${podCount(pods)}`,
  sentence: (pool, nodes, pods) => ja`${listed(pods)}を置く空きがないため、${pool}に${nodeCount(nodes)}を追加します。`,
  newPoolSentence: (pool, nodes, machineType, pods) =>
    ja`${listed(pods)}に最適な配置先として、${machineType}の${nodeCount(nodes)}でプール${pool}を作成します。`,
  packed: (nodes, machineType) => ja`リクエストで見積もると、新しい${machineType}ノードが${nodes}台必要です。`,
  zone: (zone, from, to) => ja`${zone}は${from}台から${to}台になります。`,
  cut: (name, used, limit, nodes) =>
    ja`クラスタの${name}上限により、追加できるのは${nodes}台だけです（上限${limit}のうち${used}を使用中）。`,
  reachedMax: (max) => ja`これでプールは最大値の${max}台に達します。`,
  placeholder: (app, priority, cutoff) =>
    ja`${app}の優先度は${priority}で${cutoff}以上のため、ほかの Pod と同様にノードが追加され、料金もかかります。`,
  expanders: {
    'gke-price':
      'スコアが最も低い候補を選びます。スコアは、Pod が使える容量あたりのノードとディスクの料金、クラスタ規模とマシンサイズの相性、新規プールのペナルティで決まります。',
    price:
      'スコアが最も低い候補を選びます。スコアは、配置できる Pod あたりの料金と、クラスタ規模とマシンサイズの相性で決まり、新規プールは 2 倍になります。',
    'least-waste': '余る CPU とメモリの割合が最も小さい候補を選びます。',
    'most-pods': '最も多くの Pod を配置できる候補を選びます。',
    'least-nodes': 'ノード数が最も少ない候補を選びます。',
    priority: '優先度が最も高いプールを選びます。',
    random: 'プールをランダムに選びます。',
  },
  onlyOption: 'これらの Pod を配置できるプールは、ほかにありません。',
  moreOptions: (shown, all) => ja`表には${all}件の候補のうち${shown}件を表示しています。`,
  formula: (money, fit, newPool, score, cores) =>
    `スコア = 料金 ${money} × サイズ ${fit}（${cores} vCPU が最適）× 新規プール ${newPool} = ${score}`,
  columns: { pool: 'プール', nodes: 'ノード', pods: 'Pod', score: 'スコア' },
  candidate: (machineType, spot) => `新規: ${machineType}${spot ? ' Spot' : ''}`,
  inZones: (pool, zones) => `${pool}（${listed(zones)}）`,
  separated: (labels, taints) =>
    ja`Pod がラベルを要求し、Taint も許容しているため、プールにはラベル${listed(labels)}と Taint ${listed(taints)}が付きます。`,
  plain:
    'プールにカスタムのラベルや Taint は付きません。付くのは、Pod がラベルを要求し、対応する Taint も許容している場合です。',
  spot: 'マシンは Spot です。Spot を許容する Pod だけが使うよう、Taint が付きます。',
  gpus: (count, type) => ja`各ノードに${type}を${count}基搭載します。`,
  poolExists: '先にプールを作成する必要があります。',
  booting: () => 'ノードが起動するまで、Pod は待機します。',
};

export const noScaleUp: Ca['noScaleUp'] = {
  title: (app) => `${app}: ノードは追加されず`,
  sentence: (pods, app, reason) => ja`${podsOf(pods, app)}は Pending のままで、ノードは追加されません。${reason}`,
  noPools: 'クラスタにプールがありません。',
  pool: (pool, reason) => `プール ${pool}: ${reason}。`,
  poolInZones: (pool, zones) => `${pool}（${listed(zones)}）`,
  fixed: '固定サイズで、自動スケーリングは無効です',
  unhealthy: 'Ready でないノードが多すぎます',
  backoff: {
    stockout: 'マシンが在庫切れだったため、しばらく追加を見合わせています',
    quota: 'プロジェクトの割り当てが足りなかったため、しばらく追加を見合わせています',
    refused: '前回ノードを作成できなかったため、しばらく追加を見合わせています',
    timeout: '前回追加したノードが参加しなかったため、しばらく追加を見合わせています',
  },
  zoneLost: (zones) => ja`${listed(zones)}が停止しています`,
  outOfStock: (reason) => `${reason}。また、マシンが在庫切れです`,
  maxSize: (max) => ja`最大値の${max}台に達しています`,
  misfit: (reason) => `ノードを追加しても配置できません。${reason}`,
  copiedFrom: (node) => ja`新しいノードは${node}と同じ構成だと想定されます。`,
  belowMax: (pool, nodes, max) => ja`プール${pool}自体には余裕があります（最大${max}台のうち${nodes}台）。`,
  napOff: '自動プロビジョニングが無効なため、新しいプールは作成されません。',
  raiseMax: (pool, max) => ja`${pool}の最大値を${max}に上げる`,
  tolerate: (app, taint) => ja`${app}に${taint}の Toleration を追加する`,
  turnOnNap: '自動プロビジョニングを有効にして、より大きなマシンのプールを作れるようにする',
  addGpuPool: (machineType) => ja`GPU 付きのプール（${machineType}）を追加する`,
  smallerRequests: (app) => ja`${app}のリクエストを下げるか、より大きなマシンのプールを追加する`,
};

export const waiting: Ca['waiting'] = {
  comingTitle: (nodes) => `${nodeCount(nodes)}を待機中`,
  nodesComing: (nodes, pool, at) =>
    ja`この Pod は${pool}の新しい${nodeCount(nodes)}を待っています。${at}に Ready になる予定です。`,
  boot: '新しいマシンが起動し、クラスタに参加する必要があります。',
  title: 'ノードはまだ追加されず',
  nodeStarting: (node, until) =>
    ja`${node}は作成されたばかりで、オートスケーラーが${until}までは起動中と見なすため、この Pod 用のノードは追加されません。`,
  fitsNode: (node) => ja`オートスケーラーが${node}に空きを見つけたため、この Pod 用のノードは追加されません。`,
  maxNodesTotal: (app, limit) => ja`クラスタのノードは${limit}台までのため、${app}用のノードは追加されません。`,
  gathering: (until) =>
    ja`Pending の Pod は作成されたばかりです。さらに増える場合に備え、オートスケーラーは${until}まで待ちます。`,
  tooYoung: (until) => ja`この Pod は作成されたばかりのため、${until}まではスケールアップの契機になりません。`,
  nextScan: (until) => ja`クラスタオートスケーラーは、${until}の次回スキャンでこの Pod を確認します。`,
  countdown: 'オートスケーラーは待機中です。',
};

export const expendable: Ca['expendable'] = {
  title: (app) => `${app}: オートスケーラーの対象外`,
  sentence: (app, priority, cutoff) =>
    ja`${app}の優先度${priority}は${cutoff}未満のため、クラスタオートスケーラーに無視されます。`,
  effect: 'このような Pod はスケールアップを起こさず、スケールダウンも妨げません。',
  pending: (pods, app) => ja`${podsOf(pods, app)}は、ほかの理由で空きができるまで Pending のままです。`,
  placeholder: (cutoff) =>
    ja`余裕を確保するには、プレースホルダーの優先度を${cutoff}以上、かつ実際の Pod より低くします。`,
  raise: (app, priority) => ja`${app}の優先度を${priority}に上げる`,
};

export const failure: Ca['failure'] = {
  title: (pool) => `${pool}: スケールアップに失敗`,
  stockout: (pool, zone) => ja`${zone}でマシンが在庫切れのため、プール${pool}を増やせませんでした。`,
  quota: (pool) => ja`プロジェクトの割り当てが足りないため、プール${pool}を増やせませんでした。`,
  regional:
    '割り当てはリージョン単位のため、同じファミリーで同等以上のサイズのプールは、すべてのゾーンで見合わせます。',
  raiseQuota: '割り当ての引き上げを申請するか、別のマシンファミリーをクラスタに追加する',
  zoneLost: (pool, zone) => ja`${zone}が停止しているため、プール${pool}を増やせませんでした。`,
  timeout: (pool, zone, seconds) =>
    ja`新しいノードが${span(seconds)}たってもクラスタに参加しないため、${zone}でプール${pool}を増やせませんでした。`,
  backoff: (seconds) => ja`このゾーンでは${span(seconds)}後まで再試行しません。`,
  doubles: '待ち時間は、上限に達するまで失敗のたびに 2 倍になります。',
  wider: 'このゾーンでは、同じファミリーで同等以上のサイズのプールもすべて見合わせます。より小さいマシンは試せます。',
  others: 'ほかのプールやゾーンは引き続き増やせます。',
  remedy: '代わりに使える別のゾーンか、別のマシンタイプのプールをクラスタに追加する',
};
