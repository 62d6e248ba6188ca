import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** The term for each concept, and the variants to avoid. Google's and Kubernetes' Japanese docs often differ. */
const TERMS: [english: string, japanese: string, not?: string][] = [
  ['cluster autoscaler', 'クラスタオートスケーラー', 'クラスター'],
  ['node auto-provisioning', 'ノードの自動プロビジョニング', 'オートプロビジョニング'],
  ['autoscaling', '自動スケーリング', 'オートスケーリング、オートスケール'],
  ['scale up, scale down', 'スケールアップ、スケールダウン', 'スケールアウト、スケールイン'],
  ['metric, target', '指標、目標値', 'メトリクス、メトリック、ターゲット'],
  ['proposal (HPA)', '提案'],
  ['target, bounds (VPA)', '推奨値、推奨範囲'],
  ['tolerance', '許容範囲'],
  ['stabilization window', '安定化ウィンドウ'],
  ['request, limit', 'リクエスト、制限', 'リミット'],
  ['allocatable', '割り当て可能量'],
  ['evict, drain', '退避、ドレイン', '強制排除、エビクション、立ち退、追い出'],
  ['disruption budget', 'PDB', '停止予算'],
  ['unneeded, threshold', '不要、しきい値', '閾値'],
  ['stockout', '在庫切れ', 'ストックアウト、在庫不足'],
  ['selector, queue', 'セレクタ、キュー', 'セレクター、待ち行列'],
  ['cost, price', 'コスト、料金', '費用'],
  ['users', '利用者', 'ユーザー'],
  ['learner, trainer', '受講者、講師', '学習者、トレーナー'],
  ['call, page (on call)', '呼び出し、アラート'],
  ['load, served share', '負荷、処理率'],
  ['decision, action', '判断、操作'],
  ['default', 'デフォルト', '既定'],
  ['retry', '再試行', 'リトライ'],
  ['utilization', '使用率', '利用率'],
  ['autoscaler, scheduler', 'オートスケーラー、スケジューラー', 'オートスケーラ、スケジューラ'],
  ['controller, placeholder', 'コントローラー、プレースホルダー', 'コントローラ、プレースホルダ'],
  ['container, memory', 'コンテナ、メモリ', 'コンテナー、メモリー'],
  ['parameter, latency', 'パラメータ、レイテンシ', 'パラメーター、レイテンシー'],
  ['Pod, Namespace', 'Pod、Namespace', 'ポッド、名前空間、ネームスペース'],
  ['Taint, Toleration, Spot', 'Taint、Toleration、Spot', 'テイント、トレレーション、スポット'],
  ['priority of a pod or pool', '優先度'],
  ['priority in a ComputeClass', '優先順位'],
];
const variants = TERMS.flatMap(([, , not]) => not?.split('、') ?? []);

const files = ['src/text/ja', 'src/library']
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`))
  .filter((path) => /\.(ts|yaml)$/.test(path))
  .map((path) => ({ path, text: readFileSync(path, 'utf8') }));

test.each(variants)('no text says %s', (variant) => {
  // With a long vowel after it, a variant such as スケジューラ is the right term.
  const pattern = new RegExp(`${variant}(?!ー)`);
  expect(files.filter(({ text }) => pattern.test(text)).map(({ path }) => path)).toEqual([]);
});
