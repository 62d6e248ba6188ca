import type { due as englishDue, zones as english } from '../en/world-zones';
import { counted } from './common';
import { ja } from './phrase';

const untilThen = (until: string | null): string => (until === null ? '' : `${until} まで`);

export const zones: typeof english = {
  title: (nodes) => ja`このゾーンのノードが${counted(nodes, '台')}なのはなぜ？`,
  lost: (until) => ja`このゾーンは${untilThen(until)}停止しています。ノードは動かず、新しいノードも起動できません。`,
  stockout: (machines, until) =>
    ja`${untilThen(until)}マシン${machines === null ? '' : `（${machines}）`}の在庫がないため、それを必要とするスケールアップは失敗します。`,
  fixed: (pool) => ja`${pool}はサイズが固定なので、CA は変更しません。`,
  perZone: (pool, min, max) => ja`CA は${pool}を、このゾーンで ${min}〜${counted(max, '台')}の範囲で増減できます。`,
  inAll: (pool, min, max) => ja`CA は${pool}を、全ゾーンの合計で ${min}〜${counted(max, '台')}の範囲で増減できます。`,
  noPool: 'このゾーンを使うプールはありません。',
  disks: (app, count) =>
    ja`${app}のディスクが${counted(count, '個')}あります。それを使う Pod は、このゾーンでしか動けません。`,
};

export const due: typeof englishDue = {
  boot: (time) => `${time} にノードの準備が完了する予定`,
  unneeded: (time) => `${time} 以降にノードを削除可能`,
};
