import type { Catalog } from '../catalog';
import { ja } from './phrase';

/** Each cause is a whole sentence but for its full stop. */
export const nap: Catalog['ca']['nap'] = {
  title: (app) => `${app}: プールは作成されず`,
  sentence: (app, cause) => ja`${app}用のプールは作成されません。${cause}。`,
  separation: (key, value) =>
    ja`ラベル${key}=${value}を要求していますが、Taint ${key}=${value}:NoSchedule をキーで指定した Toleration がないためです`,
  separationValues: (key) => ja`ラベル${key}の値を 1 つに絞って要求していないためです`,
  separationRule:
    '自動プロビジョニングは、カスタムラベルを必ず対応する Taint とセットでプールに付けます。そのため Pod には、ラベルの要求と Taint の許容の両方が必要です。',
  unknownFamily: (family) => ja`不明なマシンファミリー${family}を要求しているためです`,
  unknownMachine: (machineType) =>
    ja`自動プロビジョニングでは作成できないマシンタイプ${machineType}を要求しているためです`,
  machineFamily: (machineType, family) =>
    ja`マシンタイプ${machineType}を要求していますが、候補になるのは${family}ファミリーだけです`,
  machineRule: 'マシンタイプの指定はファミリー内で候補を絞るだけで、ファミリーは変えません。',
  selectFamily: (family) => ja`cloud.google.com/machine-family: ${family}も指定する`,
  severalFamilies: '複数のマシンファミリーを指定すると、デフォルトのファミリーだけが候補になるためです',
  oneFamily: 'ファミリーを 1 つに絞るか、ComputeClass に列挙する',
  labelValue: (key, value) => ja`${value}は${key}の値として無効なためです`,
  archFamily: (arch, family) => ja`${family}ファミリーのマシンは${arch}ではないためです`,
  diskFamily: (disk, family) => ja`${family}ファミリーのマシンは${disk}から起動できないためです`,
  spotToleration: (key) => ja`Spot ノードを要求していますが、${key}をキーで指定した Toleration がないためです`,
  spotRule:
    'Spot マシンが候補になるのは、このキーを指定した Toleration だけです。すべての Taint を許容する指定では候補になりません。',
  gpuCores: (gpu, cores) => ja`${gpu}を搭載できて${cores} vCPU あるマシンがないためです`,
  computeClass: (name) => ja`存在しない ComputeClass ${name}を要求しているためです`,
  unknownGpu: (gpu) => ja`不明な GPU タイプ${gpu}を要求しているためです`,
  noGpuLimit: (gpu) => ja`GPU が必要ですが、クラスタに${gpu ?? 'GPU'}の上限が設定されていません`,
  gpuRule: '自動プロビジョニングが使うのは、クラスタの上限が設定された GPU タイプだけです。',
  setGpuLimit: (gpu, count) => ja`${gpu}の上限を${count}に設定する`,
  tooManyGpus: (gpu, count) => ja`${gpu}を${count}基搭載できるマシンがないためです`,
  gpuFamily: (gpu, family) => ja`${family}ファミリーのマシンには${gpu}を搭載できないためです`,
  tooManyGroups: (limit) => ja`自動プロビジョニングで持てるインスタンスグループは${limit}個までです`,
  limit: (machineType, breach) => ja`${machineType}などのマシンが必要ですが、${breach}`,
  tooSmall: (machineType, reason) =>
    ja`${machineType}なら上限に収まりますが、マシンの一部はシステム用に予約されるため、${reason}。`,
  backoff: (zone, until) => ja`${zone}で必要なマシンを確保できなかったため、${until}までは再試行しません`,
  quota: (until) => ja`プロジェクトの割り当てが足りなかったため、${until}までは再試行しません`,
  misfit: (machineType, reason) => ja`新しい${machineType}ノードにも配置できません。${reason}`,
  otherFamily: 'リクエストを下げるか、より大きなマシンのあるファミリーを指定する',
  deletedTitle: (machineType) => ja`空の${machineType}プールを削除`,
  deleted: (pool) => ja`自動プロビジョニングで作成したプール${pool}は、ノードがなくなったため削除されます。`,
};
