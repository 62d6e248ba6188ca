import type { Catalog } from '../catalog';
import { ja } from './phrase';

export const classes: Catalog['ca']['classes'] = {
  rule: {
    pools: (names) => ja`プール${names}`,
    spot: 'Spot',
    onDemand: 'オンデマンド',
    cores: (cores) => `${cores} vCPU 以上`,
    memory: (gigabytes) => `${gigabytes} GB 以上`,
    any: '任意のマシン',
    join: (parts) => parts.join('、'),
  },
  passed: (number, rule, cause) => `優先順位 ${number}（${rule}）: ${cause}。`,
  outOfStock: '在庫切れだったため、しばらく候補から外しています',
  noPool: '該当するプールがクラスにありません',
  chosen: (name, number, count, rule) => ja`クラス${name}の${count}件の優先順位のうち${number}番目です（${rule}）。`,
  anyway: (name) => ja`クラス${name}のどの優先順位にも該当せず、ScaleUpAnyway による最後の手段です。`,
  unmatched: (name) =>
    ja`クラス${name}のどの優先順位にも該当しないか、クラスのラベルや Taint がないため、ノードは追加されません。`,
  unmatchedPool: 'ComputeClass のどの優先順位にも該当しません',
  fallbackSentence: (name, first) => ja`クラス${name}の最初の優先順位は使えませんでした。${first}。`,
  movesBack: '上位の優先順位を 5 分ごとに試し、確保できれば Pod を戻します。',
  stays: 'activeMigration が無効なため、上位の優先順位を確保できるようになっても Pod はここに残ります。',
  turnOnMigration: (name) => ja`${name}のアクティブ移行を有効にする`,
  marks: (name) => ja`プールにはクラス${name}のラベルが付きます。`,
  unsatisfied: (name) => ja`クラス${name}のどの優先順位も満たせないためです`,
  noCreation: 'クラスタの自動プロビジョニングの設定にかかわらず、このクラスはプールを作成しません。',
  turnOnCreation: (name) => ja`${name}にプールの作成を許可する`,
  doNotScaleUp: 'DoNotScaleUp のため、ほかのマシンは試しません。',
  turnOnAnyway: (name) => ja`${name}がデフォルトのマシンも使えるようにする`,
  suspended: (name) =>
    ja`クラス${name}は、このゾーンではこの優先順位を外し、ほかのゾーン、次の優先順位の順に試します。`,
  suspendedEverywhere: (name) => ja`クラス${name}は、この優先順位を外し、次の優先順位を試します。`,
  replacementSentence: (nodes, machineType, node) =>
    ja`下位の優先順位の${node}を置き換えるため、${machineType}ノードを${nodes}台追加します。`,
  migration: {
    title: { replacing: '置き換え中', waiting: '下位の優先順位で稼働中' },
    replacing: (node, name) =>
      ja`${node}をクラス${name}の上位の優先順位のノードに置き換えています。Pod の移動先ができしだいドレインします。`,
    givesUp: 'その間、新しい Pod は配置されません。移動先ができなければノードは残ります。',
    waiting: (node, name) => ja`クラス${name}の上位の優先順位では Pod を配置できなかったため、${node}は当面残ります。`,
    blocked: (node, pod) => ja`前回の試行で Pod ${pod}を退避できなかったため、${node}は当面残ります。`,
    retry: 'オートスケーラーは後で再試行します。',
    drained: (node, name) => ja`${node}はクラス${name}の下位の優先順位で、Pod の移動先もあるため削除します。`,
    anyUse: 'この移行では、ノードの使用率は関係ありません。',
  },
  bufferUnits: (units, name) => ja`バッファ${name}の予備${units}単位`,
  minimumNodes: (nodes, name) => ja`${name}の最小ノード${nodes}台分`,
  heldByBuffer: (name) => ja`バッファ${name}の予備容量を確保しているためです`,
  heldByMinimum: (name) => ja`クラス${name}の最小ノード数に含まれるためです`,
  placeholders: (placed, wanted) => ja`${wanted}のうち、${placed}を確保済みです。`,
  conflict: (app, key) =>
    ja`${app}の Pod は ComputeClass と${key}の両方を指定しているため、GKE に拒否されます。この項目を決められるのはクラスだけです。`,
  conflictRemedy: 'その指定をクラスの priorities に移す',
};
