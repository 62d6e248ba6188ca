import type { Catalog } from '../catalog';
import { knob } from '../knob';
import { ja } from './phrase';

export const gke: Catalog['gke'] = {
  mode: knob(
    'モード',
    'Autopilot では GKE がノードを管理し、Pod のリクエストに課金します。変更すると最初から実行し直します。',
  ),
  converted: (mode, dropped) =>
    ja`同じワークロードを${mode}で 0:00 から実行します。${dropped > 0 ? ja`プールやノードへの操作${dropped}件は除きました。` : ''}`,
  region: knob('料金のリージョン', 'このリージョンの定価で計算します。'),
  regionOfZones: 'ゾーンのリージョン',
  machineType: (region) =>
    knob('マシンタイプ', ja`${region}の定価です。GPU を使うには、N1 か GPU 搭載マシンを選びます。`),
  unpriced: (label) => `${label}（us-central1）`,
  preemptionRate: knob('1 時間の回収率', 'Google が回収するノードの平均的な割合です（例: 5%）。'),
  upgrades: 'アップグレード設定',
  strategy: knob('戦略', 'SURGE は数台ずつ入れ替えます。BLUE_GREEN は先にノードを 2 倍にします。'),
  maxSurge: knob('最大超過数', '同時に追加するノード数です。', 'ゾーンあたり'),
  maxUnavailable: knob('最大停止数', '同時にその場で再作成するノード数です。', 'ゾーンあたり'),
  batchNodeCount: knob('バッチ', '同時にドレインするノード数です。', '台'),
  batchPercentage: knob('バッチ', '同時にドレインするノードの割合です。'),
  batchSoakDuration: knob('バッチのソーク', '各バッチの後の待ち時間です。', '時間'),
  nodePoolSoakDuration: knob('プールのソーク', '古いノードを削除するまでの待ち時間です。', '時間'),
  upgrade: 'アップグレード',
  replaced: (done, total) => ja`${total}台中${done}台が完了`,
  upgrading: (pool) => ja`${pool}をアップグレード中です。`,
  progress: (done, total) => ja`${total}台中${done}台を入れ替えました。`,
  aboutClass: (name) => ja`クラス${name}用に Autopilot が作成したノードです。管理も Autopilot が行います。`,
  aboutNode: (zone, price) => ja`${zone}の Autopilot ノードです。現在の Pod での料金は 1 時間あたり${price}です。`,
  classes: {
    title: 'コンピューティング クラス',
    heading: (name) => ja`クラス${name}`,
    about: 'ComputeClass です。このクラスの Pod には、確保できる最初の優先順位のノードが追加されます。',
    label: 'クラス',
    priority: (number, name) => ja`クラス${name}の優先順位${number}`,
    noPriority: (name) => ja`クラス${name}のどの優先順位にも該当しません`,
    nodes: (nodes) => ja`ノード${nodes}台`,
    score: (score) => ja`スコア${score}`,
    outOfStock: '在庫切れ',
    moveUp: (number) => ja`優先順位${number}を上へ移動`,
    runOut: (number) => ja`優先順位${number}を在庫切れにする`,
    restock: (number) => ja`優先順位${number}の在庫を戻す`,
    createsPools: knob('プールを作成', 'nodePoolAutoCreation: 優先順位に合うプールをクラスが作成します。'),
    migrates: knob('アクティブな移行', 'optimizeRulePriority: 上位の優先順位を確保できたら Pod を移します。'),
    anyway: knob(
      '該当なしでもスケールアップ',
      'whenUnsatisfiable: どの優先順位も確保できなければ、デフォルトのマシンを使います。',
    ),
    unused: 'このクラスのノードはまだ追加されていません。',
  },
};
