import type { Catalog } from '../catalog';
import { counted } from './common';
import { charts } from './stage-charts';
import { graph } from './stage-graph';
import { pools } from './stage-pools';

type Stage = Catalog['stage'];

const timeline: Stage['timeline'] = {
  label: '表示中の時点',
  backToLatest: '最新に戻る',
  jumping: (to) => `${to} へ移動中`,
  cancel: 'キャンセル',
  action: (time, description) => `${time} の操作: ${description}`,
  actions: (count, time) => `${time} 以降の操作 ${counted(count, '件')}`,
  more: (count) => `ほか ${counted(count, '件')}の操作`,
  scripted: 'シナリオの操作',
  byUser: '自分の操作',
  time: '時刻',
  move: '変更',
  goTo: 'この時点へ移動',
  remove: '操作を削除',
  badTime: '4:30、1:15:00、2h のような形式で入力してください。',
  dragHint: 'ひし形をドラッグすると時刻を変えられます。変更後の内容で再実行されます。',
};

export const stage: Stage = { graph, pools, charts, timeline };
