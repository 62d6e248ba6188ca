import { formatPath } from '../../kube/schema/problem';
import type { Catalog } from '../catalog';
import type { storageNotes as inEnglish } from '../en/volumes';
import { knob } from '../knob';
import { listed } from './common';
import { ja } from './phrase';

type Volumes = Catalog['volumes'];

const either = (places: string[]): string => places.join(' または ');

const misfits: Volumes['misfits'] = {
  claim: {
    missing: (claim) => ja`PVC ${claim}がありません`,
    deleted: (claim) => ja`PVC ${claim}は削除中です`,
    unbound: (claim) => ja`PVC ${claim}に合う空きボリュームがありません`,
  },
  claimInUse: (claim, pod) => ja`PVC ${claim}は ReadWriteOncePod で、${pod}が使用中です`,
  volumeLimit: (limit) => ja`アタッチできるディスク数の上限（${limit}個）に達しています`,
  volumeAffinity: (places) => ja`Pod のディスクは${either(places)}でしか使えません`,
  volumeUnbindable: (places) =>
    places.length > 0
      ? ja`Pod の PVC がボリュームを得られるのは${either(places)}だけです`
      : 'Pod の PVC に使えるボリュームがなく、作成もできません',
};

const pending: Volumes['pending'] = {
  diskStays: (places) =>
    ja`ディスクは作成された場所から動かないため、${listed(places)}以外の空きは役に立ちません。これをボリュームのノードアフィニティの競合と呼びます。`,
  addNode: (places) =>
    ja`${either(places)}にノードをもう 1 台追加します。そこに自動スケーリングが有効なプールがあれば、上限の範囲で自動的に追加されます。`,
  addZone: (pool, zone) => ja`${zone}にノードを持つプールがないため、${pool}にこのゾーンを追加します。`,
  regional: 'ゾーン障害に備えるには、データをリージョンディスク（replication-type: regional-pd）に移します。',
  disksApart: 'ディスクに共通のゾーンがありません。WaitForFirstConsumer のクラスで作り直します。',
  giveVolume: (claim) => ja`ボリュームを作成するクラスで PVC ${claim}を作るか、条件に合うボリュームを作ります。`,
  stopHolder: (pod) => ja`先に${pod}を停止するか、StatefulSet で Pod ごとに PVC を持たせます。`,
};

const unattached: Volumes['unattached'] = {
  title: (pod) => ja`${pod}がディスクを待っています`,
  inUse: (pod, node, claim, holder, holderNode) =>
    ja`Pod ${pod}は${node}で起動できません。${claim}のディスクは、${holder}のために${holderNode}にアタッチされています。`,
  oneNode: 'ReadWriteOnce のディスクは同時に 1 台のノードでしか使えず、スケジューラーはアタッチ先を考慮しません。',
  holderLeaving: (holder) => ja`${holder}がなくなると起動します。`,
  deadlock: 'ロールアウトは新しい Pod が Ready になるまで古い Pod を止めないため、互いに待ち続けます。',
  recreate: (app) => ja`${app}の戦略を Recreate にします。ロールアウトのたびに短時間停止します。`,
  ownDisks: 'StatefulSet で Pod ごとにディスクを持たせるか、Filestore などの ReadWriteMany ボリュームを共有します。',
  diskType: (pod, node, claim, diskType, machineType) =>
    ja`Pod ${pod}は${node}で起動できません。${claim}のディスクは${diskType}で、${machineType}にはアタッチできません。`,
  typeUnseen: 'スケジューラーとクラスタオートスケーラーはディスクのタイプを考慮しません。',
  otherMachine: 'このタイプに対応するマシンファミリーを選ぶか、クラス dynamic-rwo でディスクを作成します。',
};

const details: Volumes['details'] = {
  title: 'ボリューム',
  scopes: {
    zonal: 'ゾーンディスク',
    regional: 'リージョンディスク',
    local: 'ローカルディスク',
    shared: 'ファイル共有',
  },
  unbound: '未バインド',
  anywhere: 'すべてのゾーン',
  assumed: { claim: 'PVC は仮定', class: 'クラスは仮定' },
};

const form: Volumes['form'] = {
  disks: knob(
    'ディスク',
    'Pod ごとに作成され、Pod はそのディスクのゾーンでだけ動きます。作成済みのディスクは変わりません。',
  ),
  name: knob('ディスク名', 'PVC の名前は data-db-0 のように、ディスク名と Pod 名から決まります。'),
  size: knob('サイズ', '10Gi など。スケジューリングには影響せず、ここでは課金されません。'),
  storageClass: knob('ストレージクラス', 'ディスクのタイプと、いつどこに作成されるかを決めます。'),
};

export const volumes: Volumes = { misfits, pending, unattached, details, form };

const assumed = (isShared: boolean): string =>
  isShared ? 'どのノードからも使えるファイル共有' : '起動したゾーンにあるゾーンディスク';

export const storageNotes: typeof inEnglish = {
  'assumed-claim': ({ claim, isShared }) =>
    ja`PersistentVolumeClaim ${claim}は入力にありません。${assumed(isShared)}と仮定します。`,
  'assumed-class': ({ claim, className, isShared }) =>
    ja`${className === null ? 'デフォルトの StorageClass' : `StorageClass ${className}`}は入力にありません。${claim}は${assumed(isShared)}と仮定します。`,
  'assumed-claim-field': ({ path, value }) => ja`${formatPath(path)}がないため、${value}と仮定します。`,
  'assumed-volume': ({ claim, isShared }) =>
    ja`${claim}のボリュームは入力にありません。${isShared ? assumed(true) : 'Pod が起動した場所にある'}と仮定します。`,
};
