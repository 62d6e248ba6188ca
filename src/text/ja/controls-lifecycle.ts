import type { Catalog } from '../catalog';
import { knob } from '../knob';

export const lifecycle: Catalog['controls']['lifecycle'] = {
  label: 'プローブ、フック、ディスク、サイズ変更',
  startupProbe: knob('Startup プローブ', '起動が遅すぎるアプリを再起動します。他のプローブはこの成功を待ちます。'),
  readinessProbe: knob('Readiness プローブ', '成功するまで Pod にリクエストは届きません。'),
  livenessProbe: knob('Liveness プローブ', 'Startup プローブがなければ、これも起動の遅いアプリを再起動します。'),
  initialDelay: knob('初回の遅延', '最初の検査まで。', '秒'),
  period: knob('間隔', '検査から次の検査まで。', '秒'),
  timeout: knob('タイムアウト', '過負荷の Pod は間に合わないことがあります。', '秒'),
  unreadyThreshold: knob('失敗のしきい値', 'Ready でなくなるまでの連続失敗数。'),
  successThreshold: knob('成功のしきい値', 'Ready に必要な連続成功数。'),
  failureThreshold: knob('失敗のしきい値', '再起動までの連続失敗数。'),
  postStart: knob('postStart の待機', '最初の検査の前。', '秒'),
  preStop: knob('preStop の待機', '停止シグナルの前。猶予期間に含まれます。', '秒'),
  storage: knob('一時ストレージ', 'ノードのディスクの予約量。例: 10Gi', 'バイト'),
  restartOn: {
    cpu: knob('CPU の変更時に再起動', 'VPA がインプレースで変更したときに再起動します。'),
    memory: knob('メモリの変更時に再起動', '起動時にだけメモリ量を読むアプリ向けです。'),
  },
};
