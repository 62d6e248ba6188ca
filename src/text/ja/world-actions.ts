import type { Catalog } from '../catalog';
import { counted, listed, nodeCount, podsOf, replicaCount } from './common';
import { ja } from './phrase';
import { fieldNames } from './field-names';

type Actions = Catalog['world']['actions'];

const faults: Actions['faults'] = {
  loseZone: 'ゾーン障害',
  stockout: '在庫切れ',
  metricsOutage: '指標の障害',
  stallVpa: 'VPA の停止状態',
};

const lasting = (length: string | null): string => (length === null ? '' : `（継続時間 ${length}）`);
const detailed = (fields: string[]): string => (fields.length > 0 ? `（${listed(fields)}）` : '');

/** Each ends in a noun, as a log does, which reads the same before and after it happens. */
export const actions: Actions = {
  faults,
  rate: (rate) => `${rate} rps`,
  wave: (min, max, period) => ja`${min}〜${max} rps の波形（${period}周期）`,
  daily: (min, max) => `${min}〜${max} rps の日次サイクル`,
  points: (count) => `${counted(count, '点')}の折れ線`,
  load: (app, to, over, length) =>
    ja`${app}の負荷を${over === null ? '' : `${over}かけて`}${to}に変更${lasting(length)}。`,
  scale: (app, replicas) => ja`${app}を${replicaCount(replicas)}にスケール。`,
  app: (app, fields) => ja`${app}の動作を変更${detailed(fields)}。`,
  backend: (name, fields) => ja`バックエンド${name}を設定${detailed(fields)}。`,
  pool: (pool, fields) => ja`プール${pool}を設定${detailed(fields)}。`,
  cluster: (fields) => `クラスタの設定を変更${detailed(fields)}。`,
  field: (name, value) => `${name}: ${value}`,
  fieldNames,
  fieldRemoved: (name) => ja`${name}を削除`,
  more: (count) => `ほか ${count} 件`,
  target: (metric, value) => ja`${metric}の目標 ${value}`,
  poolKind: 'プール',
  backendKind: 'バックエンド',
  onPool: (pool) => `プール ${pool}`,
  onNode: (node) => `ノード ${node}`,
  onPod: (pod) => `Pod ${pod}`,
  nodesOf: (count, pool) => ja`${pool}の${nodeCount(count)}`,
  podsOf,
  taint: (target, taint) => ja`${target}に Taint ${taint}を追加。`,
  untaint: (target, key) => ja`${target}から Taint ${key}を削除。`,
  label: (target, label) => ja`${target}にラベル${label} を追加。`,
  unlabel: (target, key) => ja`${target}からラベル${key}を削除。`,
  annotate: (target, annotation) => ja`${target}にアノテーション${annotation} を追加。`,
  unannotate: (target, key) => ja`${target}からアノテーション${key}を削除。`,
  apply: (kind, name) => ja`${kind} ${name}を適用。`,
  patch: (kind, name, fields) => ja`${kind} ${name}を変更${detailed(fields)}。`,
  delete: (kind, name) => ja`${kind} ${name}を削除。`,
  rollback: (app, revision) =>
    ja`${app}を${revision === undefined ? '前のリビジョン' : `リビジョン ${revision}`}にロールバック。`,
  restart: (app) => ja`${app}の Pod をローリング再起動。`,
  pause: (app) => ja`${app}のロールアウトを一時停止。`,
  resume: (app) => ja`${app}のロールアウトを再開。`,
  cordon: (target) => ja`${target}を cordon。`,
  uncordon: (target) => ja`${target}の cordon を解除。`,
  drain: (target) => ja`${target}をドレイン。`,
  upgrade: (target) => ja`${target ?? 'すべてのプール'}のノードをアップグレード。`,
  killPod: (target) => ja`${target}を強制終了。`,
  failNode: (target) => ja`${target}で障害が発生。`,
  reclaim: (target) => ja`${target}を Spot のプリエンプションと同様に回収。`,
  loseZone: (zone, length) => ja`ゾーン${zone}で障害が発生${lasting(length)}。`,
  stockout: (places, length, machines) =>
    ja`${places.length > 0 ? listed(places) : 'すべてのゾーン'}でマシン${machines ? `（${machines}）` : ''}が在庫切れ${lasting(length)}。`,
  quota: (places, length, machines) =>
    ja`${places.length > 0 ? listed(places) : 'リージョン'}で割り当て${machines ? `（${machines}）` : ''}が不足${lasting(length)}。`,
  metricsOutage: (length) => `指標 API を停止${lasting(length)}。`,
  stallVpa: (length) => `VPA を停止${lasting(length)}。`,
  recover: (fault) =>
    fault === 'stallVpa' ? 'コントロールプレーンを再起動して VPA を復旧。' : `${faults[fault]}から復旧。`,
};
