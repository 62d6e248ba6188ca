import type { Catalog } from '../catalog';
import { grouped } from '../format';
import { classes } from './ca-classes';
import { nap } from './ca-nap';
import { parameters } from './ca-parameters';
import { deletion, stays, unneeded } from './ca-scale-down';
import { expendable, failure, noScaleUp, scaleUp, waiting } from './ca-scale-up';
import { nodeCount, resourceName, span } from './common';
import { ja } from './phrase';

export const ca: Catalog['ca'] = {
  parameters,
  limits: {
    amount: (resource, amount) =>
      resource === 'cpu' ? `${amount} vCPU` : resource === 'memory' ? amount : `${amount} 基`,
    name: resourceName,
    reached: (name, used, limit, withOneMore) =>
      ja`クラスタの${name}上限に達しています（上限${limit}のうち${used}を使用中で、1 台追加すると${withOneMore}）`,
    scope: 'この上限は自動プロビジョニングの設定項目ですが、手動で作成したプールも含め、クラスタ全体に適用されます。',
    raise: (name, amount) => ja`クラスタの${name}上限を${amount}に上げる`,
    use: (used, limit) => ja`クラスタの上限${limit}のうち${used}を使用中です。`,
  },
  cooldowns: {
    add: (at) => ja`${at}にノードを追加したため、しばらくは削除しません。`,
    delete: (at) => ja`${at}に削除を開始したため、しばらくは次の削除を行いません。`,
  },
  pool: {
    title: (name, nodes) => `${name}: ${nodeCount(nodes)}`,
    fixed: (name) => ja`プール${name}は固定サイズのため、クラスタオートスケーラーはノードの追加も削除も行いません。`,
    autoscaled: (name, min, max, scope) =>
      ja`クラスタオートスケーラーは、プール${name}を${scope ? { zone: 'ゾーンごとに', total: '全ゾーンの合計で' }[scope] : ''}${min}〜${max}台に保ちます。`,
    provisioned: '自動プロビジョニングで作成されたプールで、空になると削除されます。',
    zone: (zone, nodes, booting, idle) =>
      `${zone}: ${nodeCount(nodes)}${booting > 0 ? `、起動中 ${booting} 台` : ''}${idle > 0 ? `、不要 ${idle} 台` : ''}`,
    backoff: (zone) => ja`スケールアップに失敗したため、${zone}ではしばらく増やしません。`,
    atMax: '最大値に達しているため、これ以上増やせません。',
    belowMin: '最小値を下回っていますが、増えるのは Pending の Pod があるときだけです。',
    turnOn: (name, max) => ja`${name}の自動スケーリングを有効にする（最大${max}台）`,
    raisedTitle: (name, from, to) => grouped`${name}: ${from} → ${to} 台`,
    raised: (name, zone, from, to) =>
      ja`最小値を下回っていたため、${zone}のプール${name}を${from}台から${to}台に増やします。`,
  },
  cluster: {
    title: 'クラスタオートスケーラー',
    off: 'クラスタオートスケーラーは動作していません。自動スケーリングするプールがなく、自動プロビジョニングも無効です。',
    on: (pools, autoProvisioning) =>
      ja`クラスタオートスケーラーは${pools}個のプールを管理しています。${autoProvisioning ? '自動プロビジョニングでさらに作成されることもあります。' : ''}`,
    adds: (expander) => ja`Pending の Pod があるとノードを追加します。プールは${expander}エクスパンダーで選びます。`,
    removes: (threshold, seconds) =>
      ja`リクエストが${threshold}未満の状態が${span(seconds)}続き、Pod をほかに移せるノードを削除します。`,
    unhealthyTitle: 'オートスケーラーは一時停止中',
    unhealthy: (unready, total) =>
      ja`${nodeCount(total)}のうち${unready}台が Ready でないため、クラスタオートスケーラーは何もしません。`,
  },
  scaleUp,
  noScaleUp,
  waiting,
  expendable,
  failure,
  stays,
  unneeded,
  deletion,
  nap,
  classes,
};
