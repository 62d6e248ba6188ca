import type { Catalog } from '../catalog';
import { knob } from '../knob';
import { counted } from './common';
import { autoscalerControls } from './controls-autoscalers';
import { clusterControls } from './controls-cluster';
import { lifecycle } from './controls-lifecycle';
import { panel } from './controls-panel';
import { placementControls } from './controls-placement';
import { workloadControls } from './controls-workloads';
import { ja } from './phrase';

type Controls = Catalog['controls'];

const form: Controls['form'] = {
  add: '追加',
  apply: '適用',
  cancel: 'キャンセル',
  remove: '削除',
  advanced: '詳細設定',
  pages: 'フォームの項目',
  none: 'なし',
  notSet: '未設定',
  forGood: '無期限',
  key: 'キー',
  value: '値',
  name: knob('名前', '英小文字、数字、ハイフン。'),
  namespace: knob('Namespace', 'kube-system の Pod は移動されにくくなります。'),
  create: (kind) => ja`${kind}を作成`,
  edit: (kind, name) => ja`${kind} ${name}を編集`,
  forApp: (what, app) => ja`${app}の${what}`,
  addTo: (group) => ja`${group}に追加`,
  removeFrom: (group, position) => ja`${group}の${position}番目を削除`,
  removeNamed: (name) => ja`${name}を削除`,
  unknownZone: (zone, meant) =>
    ja`Google Cloud にゾーン${zone}はありません。` + (meant === null ? '' : ja`${meant}の誤りではありませんか。`),
  zoneElsewhere: (zone, zones) =>
    ja`${zone}はこのクラスタのリージョンのゾーンではありません。${zones.join(', ')}から選んでください。`,
  aboveMaxNodes: (nodes, max) =>
    `${nodes} ノードはプールの最大値 ${max} を超えています。数を減らすか、最大値を上げてください。`,
  needsMemoryUnit: (amount) =>
    `このままではバイト単位になります。${amount}Mi や ${amount}Gi のように単位を付けてください。`,
  nameTaken: (name) => ja`名前${name}はすでに使われています。`,
  repeatedKey: (key) => ja`キー${key}が重複しています。最後のものだけが有効です。`,
  notApplied: (problem, others) =>
    `何も変更していません。${problem}${others > 0 ? `（ほか ${counted(others, '件')}の問題）` : ''}`,
};

export const controls: Controls = {
  lifecycle,
  form,
  panel,
  ...workloadControls,
  ...placementControls,
  ...autoscalerControls,
  ...clusterControls,
};
