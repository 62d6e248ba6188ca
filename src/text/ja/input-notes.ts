import { formatDuration } from '../../kube/duration';
import type { MetricSpec, MetricTarget } from '../../kube/objects/autoscalers';
import { formatPath } from '../../kube/schema/problem';
import type { AppSpec } from '../../scenario/app-spec';
import type { NamedThing } from '../../scenario/import/notes';
import type { Catalog } from '../catalog';
import { formatMemory, formatNumber } from '../format';
import { counted, listed, replicaCount, resourceName } from './common';
import { assumedPoolText, dataNotes } from './data-notes';
import { fileNotes } from './input-files';
import { limits } from './input-limits';
import { didYouMean } from './input-problems';
import { ja } from './phrase';
import { storageNotes } from './volumes';
import { describeRejection } from './world-autopilot';

function aimed(name: string, { averageUtilization, averageValue, value }: MetricTarget): string {
  const amount = averageUtilization ? `${averageUtilization}%` : averageValue ? `Pod あたり ${averageValue}` : value;
  return `${name}（目標値 ${amount}）`;
}

function metricText(spec: MetricSpec): string {
  switch (spec.type) {
    case 'Resource':
      return aimed(resourceName(spec.resource.name), spec.resource.target);
    case 'ContainerResource':
      return aimed(
        ja`${spec.containerResource.container}の${resourceName(spec.containerResource.name)}`,
        spec.containerResource.target,
      );
    case 'Pods':
      return aimed(spec.pods.metric.name, spec.pods.target);
    case 'Object':
      return aimed(spec.object.metric.name, spec.object.target);
    case 'External':
      return aimed(spec.external.metric.name, spec.external.target);
  }
}

function podSize({ cpuMilli, memoryBytes }: { cpuMilli: number; memoryBytes: number }): string {
  const cores = cpuMilli % 1000 === 0 ? formatNumber(cpuMilli / 1000) : `${cpuMilli}m`;
  return ja`CPU ${cpuMilli === 0 ? 'なし' : cores}、メモリ${memoryBytes === 0 ? 'なし' : formatMemory(memoryBytes)}`;
}

function usageText({ load, queue, cpuPerRequest, idleCpu, memory, startup }: AppSpec): string {
  const cpu =
    load === 0
      ? `外部からの負荷なし（1 件あたり CPU ${cpuPerRequest}）`
      : typeof load === 'number'
        ? `毎秒 ${counted(load, queue ? 'メッセージ' : 'リクエスト')}（1 件あたり CPU ${cpuPerRequest}）`
        : `CPU ${idleCpu}`;
  return listed([cpu, `Pod あたりのメモリ ${memory}`, ...(startup ? [`起動時間 ${startup}`] : [])]);
}

const things: Record<NamedThing, string> = {
  app: 'ワークロード',
  pool: 'ノードプール',
  node: 'ノード',
  zone: 'ゾーン',
  container: 'コンテナ',
  object: 'オブジェクト',
  series: '系列',
  figure: '集計値',
};

const changeWith = (field: string): string => `Scenario ドキュメントの ${field} で変更できます。`;

export const notes: Catalog['input']['notes'] = {
  ...fileNotes,
  ...dataNotes,
  imported: () => 'インポートしました。',
  'imported-workload': ({ replicas, ...size }) =>
    ja`${replicas === null ? '' : `${replicaCount(replicas)}で`}インポートしました。各 Pod のリクエストは${podSize(size)}です。`,
  'imported-hpa': ({ target, min, max, metrics }) =>
    ja`インポートしました。${listed(metrics.map(metricText))}に基づき、${target}を${max === null ? `${min} 以上` : `${min}〜${max}`}の範囲でスケールします。`,
  folded: ({ owner }) => ja`所有者の${owner}に統合しました。`,
  'template-holder': ({ rollout }) => ja`workloadRef でこの Pod テンプレートを使う Rollout ${rollout}に統合しました。`,
  'irrelevant-kind': () => 'スケジューリングにもスケーリングにも関係しないため、スキップしました。',
  'helm-hook': ({ hook }) => `Helm フック（${hook}）で、実行中のリリースには含まれないため、スキップしました。`,
  finished: () => 'すでに終了しているため、スキップしました。',
  'assumed-app': ({ app, spec }) =>
    ja`マニフェストには負荷も使用量も含まれないため、${usageText(spec)}と仮定します。ワークロードの設定か、${changeWith(`apps.${app}`)}`,
  'assumed-runtime': ({ app, runtime }) =>
    `各 Pod の実行時間を ${runtime} と仮定します。${changeWith(`apps.${app}.runtime`)}`,
  'assumed-cluster': ({ pool, zones }) =>
    `ノードプールの指定がないため、${pool.name}（${assumedPoolText(pool, zones)}）を仮定します。クラスタの設定か、${changeWith('cluster.nodePools')}`,
  'assumed-metric': ({ app, metric, isQueue, perRps }) =>
    ja`指標${metric}は${app}の${isQueue ? 'バックログ' : '負荷'}を表すと仮定します。${perRps === undefined ? '' : `レプリカ数が変わらないよう、毎秒 1 件あたりの値を ${perRps} とします。`}${changeWith(`apps.${app}.metrics`)}`,
  upgraded: ({ from, to }) => ja`${from}は現在のクラスタでは提供されていないため、${to}として読み込みました。`,
  'target-upgraded': () => '対象の apiVersion が古いか未指定のため、apps/v1 として読み込みました。',
  'unsimulated-kind': () =>
    'この kind はシミュレーションの対象外のため、スキップしました。Pod やノードへの影響は結果に含まれません。',
  'unsimulated-resource': ({ resource }) =>
    ja`シミュレーション上のノードには${resource}がないため、これを要求する Pod は Pending のままになります。`,
  'unsimulated-field': ({ path }) =>
    ja`${formatPath(path)}はスケジューリングやスケーリングに影響することがありますが、シミュレーションの対象外です。`,
  'owner-absent': ({ owner }) =>
    ja`所有者の${owner}がインポートされていないため、スキップしました。ワークロードのほうをインポートしてください。`,
  'node-name-dropped': () =>
    'spec.nodeName は実際のクラスタのノードを指しているため、Pod はあらためてスケジュールされます。',
  replaced: ({ file, line }) => `${file}:${line} にある同名のオブジェクトで置き換えられるため、スキップしました。`,
  'duplicate-key': () => '同じマップの中でキーが重複しています。後の値を使います。',
  'fractional-bytes': ({ found, suggestion }) =>
    ja`メモリ${found}は整数のバイト数ではないため、切り上げます。${suggestion ? ja`接尾辞 m は 1000 分の 1 の意味です。${didYouMean(suggestion)}` : ''}`,
  'bare-seconds': ({ found }) => ja`単位のない時間は秒になります。${didYouMean(`${found}ms`)}`,
  'connections-to-app': ({ to }) =>
    ja`接続数の上限があるのはバックエンドだけで、${to}はワークロードです。制限するには、その concurrency を設定してください。`,
  'huge-cpu': ({ found }) =>
    ja`キューのワーカーでは、cpuPerRequest の${found}は 1 メッセージあたり分単位の CPU 時間になります。${didYouMean(`${found}s`)}`,
  'missing-target': ({ target, suggestion }) =>
    ja`対象の${target}がないため、スケールするものがありません。${didYouMean(suggestion)}`,
  'unscalable-target': ({ target }) => ja`対象の${target}には、変更できるレプリカ数がありません。`,
  'missing-request': ({ app, container, resource }) =>
    ja`${app}のコンテナ${container}に${resourceName(resource)}リクエストがないため、このオートスケーラーの値は <unknown> になります。`,
  'unknown-resource': ({ resource }) =>
    ja`測定されるのは cpu と memory だけのため、${resource}は <unknown> になります。`,
  'several-autoscalers': ({ app, other }) => ja`${other}も${app}をスケールするため、互いに干渉します。`,
  'tolerance-dropped': ({ version }) =>
    ja`Kubernetes ${version}は behavior の tolerance を破棄するため、クラスタ共通の許容範囲が使われます。有効になるのは 1.35 からです。`,
  'trigger-target': ({ name, type, key, isKnown }) =>
    ja`${isKnown ? ja`${type}トリガー${name}に目標値がありません` : ja`${type}トリガーの目標値がどのキーにあるかわかりません`}。トリガーの metadata の${key}か、KEDA のフォームで指定してください。それまでワークロードはスケールされません。`,
  'unknown-formula': () =>
    'Scalescope はこの式を計算できません。ここか KEDA のフォームで、トリガー名、四則演算、比較、if と else、max などの関数を使い、数値になる式（1,000 文字以内）に書き換えてください。それまでワークロードはスケールされません。',
  'assumed-partitions': ({ app }) =>
    ja`KEDA はパーティション数を超えるレプリカを要求しません。${app}のパーティションは十分にあると仮定します。${changeWith(`apps.${app}.partitions`)}`,
  'selector-overlap': ({ app, selector, other, more }) =>
    ja`${app}のセレクタ ${selector}は、${more > 0 ? ja`${other}ほか${more}個` : other}の Pod にも一致します。HPA はそれらの Pod も数え、別の HPA も同じ Pod を選択している場合は停止します。`,
  'contested-resource': ({ app, resource, hpa }) =>
    ja`この VPA と HPA ${hpa}がどちらも${app}の${resourceName(resource)}を対象にしており、競合します。`,
  ...storageNotes,
  'missing-compute-class': ({ name }) =>
    ja`ComputeClass ${name}がないため、この Pod 用のプールは作成されません。あわせてインポートしてください。`,
  'missing-buffer-source': ({ kind, name }) => ja`${kind} ${name}がないため、このバッファは容量を確保しません。`,
  'unknown-in-priority': ({ name }) => ja`${name}が見つからないため、この優先順位ではそのノードを確保できません。`,
  'no-machine-for-priority': ({ number }) =>
    ja`優先順位 ${number} のファミリー、サイズ、GPU をすべて満たすマシンがないため、ノードを確保できません。`,
  'default-class-off': () =>
    'クラスを選択していない Pod にこのクラスを使うには、cluster.defaultComputeClass: true が必要です。',
  'pod-family-on-standard': () =>
    'Standard では、podFamily に autopilot.enabled: true が必要です。ここでは設定済みとして扱います。',
  'buffer-billed-by-pod': () =>
    'GKE では、リクエストで課金される Pod にバッファは使えません。ここではその容量は無料になります。',
  'namespace-class': () => '一緒にインポートしたワークロードに、ComputeClass を適用します。',
  'class-from-namespace': ({ name }) => ja`Pod は、Namespace のデフォルトの ComputeClass ${name}を選択します。`,
  'request-lowered': ({ resource, request, limit }) =>
    ja`Autopilot は、${resource}のリクエスト${request}を制限の${limit}まで下げます。`,
  'missing-priority-class': ({ name }) =>
    ja`PriorityClass ${name}がないため、優先度がわかりません。あわせてインポートしてください。`,
  'no-matching-pool': () =>
    'ノードセレクタ、アフィニティ、Toleration に合うノードプールがなく、ノードの自動プロビジョニングでも作成されません。合うプールができるまで、Pod は Pending のままになります。',
  'autopilot-adjusts': (size) =>
    ja`Autopilot がリソースを調整するため、各 Pod のリクエストは${podSize(size)}になります。`,
  'autopilot-rejects': describeRejection,
  'no-machine-fits': (size) => ja`${podSize(size)}が収まるマシンがないため、Pod は Pending のままになります。`,
  'unknown-name': ({ path, thing, name, suggestion }) =>
    ja`${formatPath(path)}が指す${things[thing]}${name}は、このシナリオに存在しません。${didYouMean(suggestion)}`,
  'after-the-end': ({ path, at, duration }) =>
    ja`${formatPath(path)}の時刻${formatDuration(at)}は、シナリオの終了（${formatDuration(duration)}）より後です。`,
  renamed: ({ kind, app }) =>
    ja`同じ名前の${kind}があるため、ここでは${app}と呼びます。エクスポートでは元の名前を使います。`,
  'max-lowered': ({ found, limit }) =>
    ja`最大値${formatNumber(found)}はシミュレーションの上限を超えるため、${formatNumber(limit)}として読み込みました。`,
  syntax: ({ reason }) => `YAML や JSON として正しくありません: ${reason}`,
  'helm-template': () =>
    'これはマニフェストではなく Helm テンプレートです。`helm template` の出力を貼り付けてください。',
  'not-an-object': () =>
    'kind がないため、Kubernetes のオブジェクトではありません。トラフィックや、kubectl top pods、gcloud の出力でもありません。kubectl get には -o yaml を付けてください。',
  'over-limit': ({ limit }) => ja`入力が${limits[limit]}を超えています。`,
  'second-scenario': () => 'Scenario ドキュメントは 1 つしか指定できません。',
  'newer-scenario': ({ apiVersion }) =>
    ja`${apiVersion}は、この Scalescope より新しいバージョンです。更新するか、ページを再読み込みしてください。`,
  'no-objects': () => '入力にオブジェクトがありません。',
};
