import type { Catalog } from '../catalog';
import { listed, span } from './common';
import { ja } from './phrase';

export const calls: Catalog['world']['calls'] = {
  limits: {
    noPods: (name) => ja`${name}に Ready の Pod がない`,
    lostNode: (name) => ja`${name}へのリクエストの一部が停止したノードの Pod に送られている`,
    cpu: (name) => ja`${name}の Pod の CPU に余裕がない`,
    nodeCpu: (name) => ja`${name}の Pod があるノードの CPU に余裕がない`,
    maxCpu: (name) => ja`${name}の各 Pod が使える CPU の上限（maxCpu）に達している`,
    concurrency: (name) => ja`${name}の各 Pod が同時実行数の上限に達している`,
    sticky: (name) => ja`${name}のクライアントが古い Pod への接続を保ち、新しい Pod が使われていない`,
    maxRps: (name) => ja`${name}が毎秒のリクエスト数の上限に達している`,
    maxConnections: (name) => ja`${name}の接続数が上限に達し、これ以上の Pod が接続できない`,
    slow: (name) => ja`${name}を待つリクエストが呼び出し元の同時実行数を使い切っている`,
    timeout: (name) => ja`${name}を待つ間に呼び出しがタイムアウトしている`,
    missing: (name) => ja`${name}が存在せず、呼び出しがすべて失敗している`,
  },
  waitsFor: (app, name) => ja`${app}自体に問題はなく、${name}を待っています。`,
  mostlyWaits: (app, name) => ja`${app}は、リクエストの処理時間の大半で${name}を待っています。`,
  failsWith: (app, name) => ja`${app}は${name}に制限されています。`,
  short: (app, served, offered, cause) =>
    ja`${cause}ため、${app}は${offered} rps のうち${served} rps しか処理できていません。`,
  slowed: (app, cause) => ja`${cause}ため、${app}の応答が遅くなっています。`,
  bottleneck: (cause) => ja`${cause}ことがボトルネックです。`,
  countsRetries: '再試行も 1 件のリクエストとして数えています。',
  podsCannotHelp: (app) => ja`${app}の Pod を増やしても改善しません。`,
  podsHarm: (app) =>
    ja`${app}の Pod を増やしても改善しません。増えた Pod は接続できず、その分のリクエストが失敗します。`,
  podsHelpLate: (app) => ja`クライアントが再接続するまでは、${app}の Pod を増やしても改善しません。`,
  average: 'HPA が見るのは、忙しい Pod と空いている Pod の平均です。',
  storm: (name) => ja`再試行ストームが起きています。再試行がなければ、${name}は負荷を処理できます。`,
  remedies: {
    stopRetries: (apps) => ja`キューがなくなるまで、${listed(apps)}の再試行を止める`,
    addPods: (app) => ja`${app}の Pod を増やす`,
    addPodsNotCpu: (app) => ja`${app}の Pod を増やす（CPU のリクエストや制限を上げても変わりません）`,
    raiseConcurrency: (app) => ja`${app}の Pod を増やすか、同時実行数を上げる`,
    reconnect: (app, seconds) => ja`${app}のクライアントを${span(seconds)}ごとに再接続させる`,
    relieve: (name) => ja`${name}の処理能力を上げるか、呼び出しを減らす`,
    fewerConnections: (name) =>
      ja`Pod ごとの${name}への接続数を減らすか、Pod を大きくして数を減らすか、maxConnections を上げる`,
    speedUp: (name) => ja`${name}の応答を速くする`,
    allowTime: (name) => ja`${name}の応答を速くするか、呼び出しのタイムアウトを延ばす`,
    restore: (name) => ja`${name}を作り直すか、呼び出しを削除する`,
  },
  deleted: {
    title: (app) => `${app}: 呼び出しが残っています`,
    sentence: (app, callers) =>
      ja`${app}は削除されましたが、${listed(callers)}からの呼び出しが残っています。この呼び出しはすべて失敗します。`,
  },
  overload: {
    probes: { readinessProbe: 'Readiness プローブ', livenessProbe: 'Liveness プローブ' },
    title: (app, probe) => `${app}: 過負荷で ${probe}が失敗`,
    sentence: (pod, probe, seconds, failures) =>
      ja`${pod}は過負荷のため、${probe}に${span(seconds)}以内に応答できないことが${failures}回続きました。`,
    readinessProbe:
      '再び成功するまでリクエストが届かないため、ほかの Pod が負荷を引き受け、同じく失敗することがあります。',
    livenessProbe: 'kubelet がコンテナを再起動するため、ほかの Pod が負荷を引き受け、同じく失敗することがあります。',
    raiseTimeout: (probe, seconds) => ja`${probe}の timeoutSeconds を${seconds}に上げる`,
  },
};
