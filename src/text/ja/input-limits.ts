import { DAY } from '../../kube/duration';
import { LIMITS, type LimitName } from '../../kube/schema/limits';
import { formatNumber } from '../format';

export const limits: Record<LimitName, string> = {
  fileBytes: `サイズの上限（${LIMITS.fileBytes / 1e6} MB）`,
  linkBytes: `展開後のリンクの上限（${LIMITS.linkBytes / 1e6} MB）`,
  values: `行と値の数の上限（${formatNumber(LIMITS.values)}）`,
  nesting: `入れ子の上限（${LIMITS.nesting} 階層）`,
  aliasValues: `YAML エイリアスを展開した値の数の上限（${formatNumber(LIMITS.aliasValues)}）`,
  objects: `オブジェクト数の上限（${formatNumber(LIMITS.objects)}）`,
  replicas: `レプリカ数の上限（${formatNumber(LIMITS.replicas)}）`,
  nodes: `ノード数の上限（${formatNumber(LIMITS.nodes)}）`,
  listItems: `リストの要素数の上限（${formatNumber(LIMITS.listItems)}）`,
  seconds: `期間の上限（${LIMITS.seconds / DAY} 日）`,
  rate: `負荷の上限（毎秒 ${formatNumber(LIMITS.rate)} リクエスト）`,
};
