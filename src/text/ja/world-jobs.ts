import type { Catalog } from '../catalog';
import { counted, podCount, span } from './common';
import { ja } from './phrase';

export const jobs: Catalog['world']['jobs'] = {
  title: (app) => `${app}: ジョブ`,
  causes: {
    crashed: (pod) => ja`${pod}がクラッシュした`,
    deleted: (pod) => ja`${pod}が削除された`,
    evicted: (pod) => ja`${pod}が退避された`,
    preempted: (pod) => ja`${pod}がプリエンプトされた`,
    tainted: (pod) => ja`ノードの Taint で${pod}が削除された`,
    nodePressure: (pod) => ja`ノードのリソース不足で${pod}が退避された`,
    nodeShutdown: (pod) => ja`${pod}の Spot ノードが回収された`,
    nodeGone: (pod) => ja`${pod}がノードとともに失われた`,
  },
  started: (app, pods) => ja`${app}の実行時刻になり、${podCount(pods)}を起動します。`,
  startedLate: (app, pods, seconds) =>
    ja`${app}は${span(seconds)}前に予定されていた実行を始め、${podCount(pods)}を起動します。`,
  finished: (app, pods) => ja`${app}が終了しました（${podCount(pods)}が完了）。`,
  replaced: (app) => ja`${app}の実行時刻です。ポリシーが Replace のため、未完了の前回の実行を削除します。`,
  postponed: (app) =>
    ja`${app}の実行時刻ですが、前回の実行が続いており、同時実行は禁止されています。新しい実行は、その終了を待ちます。`,
  waitsAtMost: (seconds) => ja`開始期限があるため、待てるのは${span(seconds)}までです。`,
  oneRun: '実行時刻を何回逃しても、後から実行されるのは最新の 1 回だけです。',
  missed: (app, dueAt, seconds) =>
    ja`${app}の${dueAt}の実行は、開始期限の${span(seconds)}以内に始められなかったため、スキップされます。`,
  podFailedTitle: (app) => `${app}: Pod が失敗`,
  podCounted: (name, cause, failed, limit) =>
    ja`${cause}ため、Job ${name}は失敗として数えます。これで${failed}回目で、backoffLimit は${limit}回まで許容します。`,
  podIgnored: (name, cause) =>
    ja`${cause}ため、Job ${name}は Pod を失いました。podFailurePolicy により、失敗には数えません。`,
  backsOff: (seconds) =>
    ja`${span(seconds)}の間は Pod を作成しません。待ち時間は、失敗が続くたびに 10 秒から 10 分まで倍増します。`,
  startsOver: '新しい Pod は、処理を最初からやり直します。',
  failedTitle: (app) => `${app}: ジョブが失敗`,
  failed: {
    pods: (name, failed, limit) =>
      ja`${podCount(failed)}が失敗し、backoffLimit の${limit}を超えたため、Job ${name}は失敗しました。`,
    restarts: (name, restarts, limit) =>
      ja`コンテナが${counted(restarts, '回')}再起動し、backoffLimit の${limit}に達したため、Job ${name}は失敗しました。`,
    deadline: (name, seconds) => ja`実行期限の${span(seconds)}以内に終わらなかったため、Job ${name}は失敗しました。`,
    policy: (name, cause, rule) =>
      ja`${cause}ため、podFailurePolicy の${rule}番目のルールにより Job ${name}は失敗しました。`,
  },
  lastFailure: (cause) => ja`最後の失敗は、${cause}ためです。`,
  disruptionsCount: '退避、プリエンプト、削除された Pod も、クラッシュした Pod と同じく失敗として数えられます。',
  deadlineCounts: '期限は Job の開始から数え、Pod がノードを待つ時間も含みます。',
  deadlineOnResume: 'Kubernetes 1.36 より前では、一時停止中に期限を過ぎた Job は再開時に失敗します。',
  final: 'Kubernetes は Pod を停止し、この Job を再実行しません。',
  remedies: {
    ignoreDisruptions: 'Pod 失敗ポリシーで中断を無視し、Job を再実行する',
    ignoreDisruptionsLater: '次の実行から、Pod 失敗ポリシーで中断を無視する',
    backoffLimit: '次の実行に向けて、原因を取り除くか、backoffLimit を増やす',
    deadline: '次の実行に向けて、activeDeadlineSeconds を延ばすか、同時に動く Pod を増やす',
  },
  working: (app, running, wanted) => ja`${app}は処理中で、${podCount(wanted)}のうち${running}個が動いています。`,
  resting: (app) => ja`${app}には今行う処理がないため、Pod はありません。`,
  suspended: '一時停止中のため、解除されるまで Pod を起動しません。',
  failuresSoFar: (failed, limit) =>
    ja`これまでに${podCount(failed)}が失敗しました。backoffLimit は${limit}回まで許容します。`,
  backingOff: (time) => ja`Pod の失敗後のバックオフ中で、${time}までは Pod を作成しません。`,
  awaitsTermination: '古い Pod が停止するまで、代わりの Pod を作成しません。',
  deadline: (time) => ja`${time}までに完了しなければ、実行期限により終了します。`,
  waiting: (dueAt) => ja`${dueAt}に予定されていた実行は、可能になり次第始まります。`,
  waitingUntil: (dueAt, time) => ja`${dueAt}に予定されていた実行は、${time}までに可能になれば始まります。`,
  next: (schedule, time) => ja`スケジュール（${schedule}）の次の実行は${time}です。`,
  farOff: (schedule) => ja`スケジュール（${schedule}）の実行は 1 週間以内にはありません。`,
};
