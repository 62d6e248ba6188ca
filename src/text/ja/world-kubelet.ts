import type { Catalog } from '../catalog';
import { span } from './common';
import { ja } from './phrase';

const PROBES = { startupProbe: 'Startup プローブ', livenessProbe: 'Liveness プローブ' };

export const kubelet: Catalog['world']['kubelet'] = {
  probeFailed: {
    title: (app, probe) => `${app}: ${PROBES[probe]}が失敗`,
    sentence: (pod, probe, startupSeconds, deadlineSeconds) =>
      ja`${pod}は起動に${span(startupSeconds)}かかりますが、${PROBES[probe]}が${span(deadlineSeconds)}で失敗と判定して強制終了させるため、Ready になりません。`,
    tries: (container, failures, periodSeconds, firstAt) =>
      ja`コンテナ${container}は${firstAt > 0 ? ja`起動の${span(firstAt)}後` : '起動直後'}から${span(periodSeconds)}ごとに検査され、${failures}回続けて失敗すると強制終了されます。`,
    restarts: (restarts) => ja`これまでに${restarts}回再起動しました。`,
    raiseThreshold: (failures) => ja`Startup プローブの failureThreshold を${failures}に上げる`,
    addStartupProbe: (seconds) =>
      ja`${span(seconds)}まで待つ Startup プローブを追加する（Liveness プローブはその成功を待ちます）`,
  },
  starting: {
    app: (seconds) => ja`アプリの起動には${span(seconds)}かかります。`,
    probes: (seconds) => ja`プローブとフックのため、Ready になるまでさらに${span(seconds)}かかります。`,
  },
  preStop: (seconds, graceSeconds) =>
    ja`停止シグナルの前に preStop フックが${span(seconds)}待機します。猶予期間は${span(graceSeconds)}です。`,
  forcedStop: {
    title: (app) => `${app}: 強制終了`,
    sentence: (pod, graceSeconds, neededSeconds) =>
      ja`${pod}は終了に${span(neededSeconds)}かかりますが、${span(graceSeconds)}で強制終了されました。`,
    hook: (seconds) => ja`そのうち${span(seconds)}は、停止シグナルの前の preStop フックです。`,
    limits: 'Pod には終了の猶予期間が与えられます。スケールダウンや Spot の回収では、それより短くなることもあります。',
  },
  resizeRestart: {
    title: (app) => `${app}: サイズ変更で再起動`,
    sentence: (pod, container, resource) =>
      ja`resizePolicy が${resource}の変更時に再起動を求めているため、${pod}のコンテナ${container}を再起動します。`,
    unready:
      'Pod は同じノードに残りますが、コンテナの準備ができるまで Ready ではなくなります。PDB では止められません。',
    remedy: 'アプリが再起動なしで新しい量を使えるなら、resizePolicy を NotRequired にする',
  },
  memoryPressure: {
    title: (node) => `${node}: メモリ逼迫`,
    sentence: (node) =>
      ja`ノード${node}はメモリが不足したため MemoryPressure の状態になり、Taint によって新しい Pod が配置されません。`,
    until: 'メモリ不足がしばらく起きなければ、どちらも解除されます。',
  },
};
