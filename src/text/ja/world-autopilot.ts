import type { Rejection } from '../../gke/autopilot-requests';
import { formatAmount } from '../../kube/requests';
import type { Catalog } from '../catalog';
import { ja } from './phrase';

type Autopilot = Catalog['world']['autopilot'];
type Change = Parameters<Autopilot['rules']['ratio']>[0];

const raised = ({ container, resource, from, to }: Change, why: string): string =>
  ja`${why}、Pod の${resource}を${from}から${to}に引き上げます。増えた分はコンテナ${container}に加わります。`;

export function describeRejection({ rule, resource, requested, bound, computeClass }: Rejection): string {
  const [asked = '', allowed = ''] = [requested, bound].map((amount) => formatAmount(resource, amount));
  return rule === 'maximum'
    ? ja`Autopilot はこの Pod を拒否します。${resource}のリクエストは${asked}ですが、クラス${computeClass}の上限は${allowed}です。`
    : ja`Autopilot はこの Pod を拒否します。${resource}のリクエストは${asked}ですが、必須のアンチアフィニティがある場合、クラス${computeClass}では${allowed}以上必要です。`;
}

export const autopilot: Autopilot = {
  resources: { cpu: 'CPU', memory: 'メモリ' },
  title: (app) => `${app}: Autopilot`,
  adjusted: (app, cpu, memory) =>
    ja`Autopilot が${app}のリソースを調整しました。Pod のリクエストは${cpu}と${memory}で、HPA も料金もこの値に基づきます。`,
  unchanged: (app, cpu, memory) => ja`Autopilot では、${app}の Pod はリクエスト（${cpu}と${memory}）で課金されます。`,
  byNode: (app, name) =>
    ja`${app}のクラスは${name}のため、リクエストは調整されず、ノード全体の料金に Autopilot の追加料金がかかります。`,
  inClass: (name, spot) => ja`クラスは${name}${spot ? '（Spot）' : ''}です。`,
  perHour: (sum) => `Pod 1 個の 1 時間の料金: ${sum}`,
  rules: {
    default: ({ container, resource, to }) =>
      ja`コンテナ${container}には${resource}のリクエストがないため、デフォルトの${to}になります。`,
    fitted: ({ container, resource, to, ratio }) =>
      ja`コンテナ${container}には${resource}のリクエストがないため、vCPU あたり${ratio} GiB を満たす最小の${to}になります。`,
    minimum: (change) => raised(change, 'クラスの最小値に合わせて'),
    antiAffinity: (change) => raised(change, 'Pod のアンチアフィニティがある場合の最小値に合わせて'),
    extendedDuration: (change) => raised(change, '退避不可の Pod の最小値に合わせて'),
    workloadSeparation: (change) => raised(change, '専用ノードを使う Pod の最小値に合わせて'),
    step: (change) => raised(change, 'バージョン 1.30 より前は 250m 刻みのため'),
    ratio: (change) => raised(change, ja`このクラスは vCPU あたり${change.ratio} GiB が必要なため`),
    limitRaised: ({ container, resource, from, to }) =>
      ja`コンテナ${container}の${resource}の制限も、リクエストに合わせて${from}から${to}に上がります。`,
    limitSet: ({ container, resource, to }) =>
      ja`バージョン 1.30 より前はバーストできないため、コンテナ${container}の${resource}の制限はリクエストと同じ${to}になります。`,
  },
  rejected: describeRejection,
  remedy: 'ワークロードのリクエストを変更するか、別のクラスを選択する',
  outOfMemory: (pod) =>
    ja`${pod}のコンテナがリクエストを超えるメモリを使い、強制終了されました。Autopilot では、ノード上の Pod が使えるのはリクエストの合計までです。`,
  throttled:
    'Pod はスロットリングされています。Autopilot では、ノード上の Pod が使える CPU はリクエストの合計までです。',
  raiseCpu: 'CPU リクエストを上げるか、Pod を増やす',
  raisesTarget: (resource, amount) =>
    ja`Autopilot の最小値と比率により、${resource}のリクエストは${amount}になります。`,
  raiseMemory: 'メモリリクエストを上げる',
};
