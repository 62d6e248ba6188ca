import type { Metric } from '../../scenario/measured/metrics';
import type { fit as english } from '../en/fit';
import { knob } from '../knob';

const quoted = (names: string[]): string => names.map((name) => `「${name}」`).join('');

const EXAMPLES: Record<Metric, string> = {
  load: 'リクエスト数（例: 120）',
  cpu: 'CPU の量（例: 1.5、250m）',
  memory: 'メモリの量（例: 512Mi）',
  replicas: 'Pod の数',
};

export const fit: typeof english = {
  title: '実際のクラスタ',
  help: 'アプリを実測値に合わせ、シミュレーションがどこまで一致するかを確かめます。データはブラウザの外に出ません。',
  steps: { measure: '測定', fit: '推定', backtest: 'バックテスト', tune: '調整', ship: '反映' },
  next: (step) => `次へ: ${step}`,
  needsFiles: 'この手順には負荷と CPU の実測値が必要です。「測定」で追加するか、サンプルを試してください。',
  metrics: { load: '負荷', cpu: 'CPU', memory: 'メモリ', replicas: 'レプリカ数' },
  sample: {
    offer: 'クラスタがなくても、アプリ 3 つ、8 時間分のシミュレーションによる測定値で試せます。',
    use: 'サンプルを試す',
    inUse: 'サンプルのワークロードです。測定値はシミュレーションによるもので、実際のクラスタのものではありません。',
    leave: '自分のワークロードを使う',
    notLoaded: 'サンプルを読み込めませんでした。接続を確認して、もう一度試してください。',
  },
  queries: {
    title: '測定値を取得する',
    help: (apps) => `ワークロード ${apps} 個の直近 1 日分を、4 つのファイルに保存するコマンドです。`,
    noWorkloads: '測定できる Deployment や StatefulSet がありません。先にマニフェストをインポートしてください。',
    server: knob('指標の保存先'),
    servers: { prometheus: 'Prometheus', google: 'Google のマネージドサービス' },
    needs: {
      prometheus:
        'Prometheus が cAdvisor と kube-state-metrics を収集している必要があります。1 行目をそのアドレスに変えてください。',
      google: 'クラスタで cAdvisor、Deployment、StatefulSet の指標を収集している必要があります。',
    },
    requestMetric: knob('リクエストのカウンタ', 'Pod が公開している名前です。'),
    cluster: knob('クラスタ名', 'プロジェクトに複数ある場合に必要です。'),
    shown: knob('表示'),
    script: 'シェルコマンド',
    promQl: (metric) => `PromQL: ${metric}`,
    copy: 'コピー',
    copied: 'コピーしました',
    notCopied: 'テキストを選択してコピーしてください。',
  },
  files: {
    title: 'ファイルを追加する',
    help: 'Prometheus の JSON または CSV の表です。ワークロードごとに、Pod を合計した系列を入れてください。',
    units: { load: 'リクエスト/秒', cpu: 'コア', memory: 'バイト、省略可', replicas: 'Pod 数、省略可' },
    choose: 'ファイルを選択',
    chooseFor: (metric) => `${metric}のファイル`,
    found: (apps) => `${apps.join('、')} の値があります。`,
    skipped: (names, count) => `${quoted(names)}など、ワークロード名のない系列 ${count} 件を除きました。`,
    notKept: 'ブラウザにファイルを保存できませんでした。再読み込みの後は、もう一度追加してください。',
    lacksZone: '時刻にタイムゾーンがないため、UTC として読みます。違う場合はタイムゾーンを選んでください。',
  },
  problems: {
    'no-table': () =>
      '測定値が見つかりません。時刻と数値のある行、または Prometheus の query_range の JSON が必要です。',
    'no-workload': ({ columns, apps }) =>
      apps.length === 0
        ? '測定値に対応する Deployment や StatefulSet が必要です。先にマニフェストをインポートしてください。'
        : `ワークロード名のある系列がありません。ファイルには${quoted(columns)}があります。列の見出しかラベルの値を ${apps.join('、')} のどれかにしてください。`,
    twice: ({ app, columns }) =>
      columns.length > 0
        ? `${quoted(columns)}はどれも ${app} の系列で、合計できません。1 つだけ残してください。`
        : `${app} のこの指標は、別のファイルにすでにあります。`,
    'bad-value': ({ metric, column, found }) =>
      `列「${column}」の「${found}」は${EXAMPLES[metric]}ではありません。修正するか、セルを空にしてください。`,
    share: ({ column }) =>
      `「${column}」は割合で、何に対するものかわかりません。Pod を合計した量をエクスポートしてください。`,
    'not-bytes': ({ column }) =>
      `「${column}」はバイト数にしては小さすぎます。「web (MiB)」のように見出しに単位を付けてください。`,
    'other-clock': () =>
      '時刻を負荷の時刻と対応付けられません。日付はすべてのファイルに付けるか、どれにも付けないでください。',
    'no-overlap': () => '負荷の期間に入る時刻がありません。同じ期間をエクスポートし、タイムゾーンを確認してください。',
  },
  doubts: {
    'no-load':
      '負荷の実測値がないため、CPU をリクエストに割り当てられません。仮定の負荷で代用し、CPU の設定は調整しません。',
    'no-cpu': 'CPU の実測値がありません。',
    'few-points': '負荷と CPU の両方がある時点が 12 個未満です。期間を長くするか、間隔を短くしてください。',
    'flat-load':
      '負荷が一定のため、アイドル時の CPU とリクエストあたりの CPU を区別できません。閑散時と繁忙時の両方を測定してください。',
    throttled: 'Pod が CPU 制限でスロットリングされ、必要な量がわかりません。上限を上げて測定し直してください。',
    'over-limit':
      'Pod の CPU が上限を大きく超えています。数値の単位がコアか、レプリカ数と上限が測定時のものかを確認してください。',
    bent: 'CPU が負荷に対して直線的に増えていません。スロットリングか、アプリの変更が考えられます。別の期間を測定してください。',
    changed:
      '直近の CPU が、同じ負荷での以前の値を大きく上回っているため、以前の数値は使えません。落ち着いてから測定し直してください。',
    scatter:
      'CPU と Pod あたりの負荷の関係が弱く、数値を出せません。負荷が処理の原因となるリクエストを数えているか確認してください。',
    'pods-unknown':
      '自動スケーリングされていてレプリカ数の実測値がないため、Pod あたりのアイドル時の CPU とメモリはわかりません。レプリカ数を追加してください。',
  },
  figures: { perRequest: 'リクエストあたりの CPU', idle: 'Pod のアイドル時の CPU', memory: 'Pod のメモリ' },
  range: (low, high) => `${low}〜${high}`,
  unknown: '不明',
  changed: (time) =>
    `測定の開始から ${time} 後に、デプロイ後のように CPU が変化し、そのまま戻っていません。それ以降の実測値だけを使います。`,
  unmeasured: (apps) => `${apps.join('、')} はどのファイルにもないため、使用量は指定または仮定された値のままです。`,
  memoryPerRequest: (amount) => `Pod の毎秒 1 リクエストごとに、メモリが ${amount} 増えます。`,
  counts: ({ fitted, throttled, starting, outliers }) => {
    const left = [
      ...(throttled > 0 ? [`CPU 制限の ${throttled} 点`] : []),
      ...(starting > 0 ? [`Pod 起動直後の ${starting} 点`] : []),
      ...(outliers > 0 ? [`外れ値 ${outliers} 点`] : []),
    ];
    return `${left.length > 0 ? `${left.join('、')}を除き、` : ''}${fitted} 点から推定しました。`;
  },
  called: (share) => `実測の負荷の ${share} は呼び出し元からのものです。残りだけを自身の負荷として再生します。`,
  callsExceed: (share) =>
    `シナリオの呼び出しが実測の負荷の ${share} になります。呼び出し元の perRequest を確認してください。`,
  plot: {
    label: (app) => `${app} の Pod 1 個の負荷と CPU`,
    load: 'Pod あたりのリクエスト/秒',
    cpu: 'Pod の CPU',
    uses: { fitted: '推定に使用', heldOut: 'バックテスト用', leftOut: '除外', earlier: '変化の前' },
  },
  backtest: {
    help: '推定したアプリで実測の負荷を再生します。誤差は、推定に使っていない網掛けの期間のものです。',
    judged: (from, to) => `推定に使っていない ${from}〜${to} で評価しました。`,
    replicas: (mean, worst) => `レプリカ数の誤差は平均 ${mean}、最大 ${worst} です。`,
    cpu: (percent) => `CPU の誤差は平均 ${percent} です。`,
    afterChange: (time) => `再生では最初から現在のコストを使うため、最初の ${time} は比較しません。`,
    together: '再生と実測値は最後まで離れません。',
    parting: (time, metric, simulated, measured) =>
      `測定の開始から ${time} 後に離れます。${metric === 'cpu' ? 'CPU ' : 'Pod 数'}は再生で ${simulated}、実測で ${measured} です。`,
    noFit: '推定できなかったため、バックテストはありません。',
    nothingHeldOut: '推定にすべてのデータが必要だったため、バックテストはありません。もっと長く測定してください。',
    charts: { replicas: 'レプリカ数', cpu: '全 Pod の CPU' },
    simulated: 'シミュレーション',
    measured: '実測',
    open: '再生を開く',
  },
};
