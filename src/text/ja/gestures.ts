import type { Catalog } from '../catalog';
import { ja } from './phrase';

export const gestures: Catalog['gestures'] = {
  toolbar: 'クラスタへの操作',
  chips: { spike: '急増', taint: 'Taint', fault: '障害', add: 'アプリやプール' },
  hint: 'グラフ上にドラッグ',
  actionsFor: (name) => ja`${name}への操作`,
  cluster: 'クラスタ',
  faults: { loseZone: 'ゾーン障害', stockout: '在庫切れ', metricsOutage: '指標なし', stallVpa: 'VPA 停止中' },
  activeFaults: '発生中の障害',
  end: '終了',
  endNamed: (fault) => `終了: ${fault}`,
  until: (clock) => `${clock} まで`,
};
