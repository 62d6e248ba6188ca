import type { GoalPart } from '../../analysis/goal';
import type { ValueKind } from '../../analysis/tune/knobs';
import type { TuningProgress } from '../../analysis/tune/search';
import type { tune as english } from '../en/analysis-tune';
import { formatLatency } from '../format';
import { knob } from '../knob';
import { usageParts } from './analysis';
import { counted, listed, span } from './common';
import { didYouMean } from './input-problems';
import { ja } from './phrase';

const EXPECTED: Record<ValueKind, string> = {
  count: '0 以上の整数',
  positiveCount: '1 以上の整数',
  quantity: '0 より大きい数量（例: 50、500m）',
  cpu: 'CPU の量（例: 500m、2）',
  memory: 'メモリの量（例: 512Mi）',
  window: '1h 以内の時間（例: 5m）',
  machine: '既知のマシンタイプ',
  profile: 'balanced か optimize-utilization',
};

const STAGES: Record<TuningProgress['stage'], string> = {
  grid: '候補を実行中',
  seeds: '上位の候補を別のシードで再確認中',
  assumptions: '前提を検証中',
};

const GOAL_PARTS: Record<GoalPart, string> = {
  servedPercent: '処理率',
  latencyP95Ms: 'レイテンシ',
  longestWaitSeconds: '待ち時間',
};

const REQUEST_HELP = '負荷を受けるコンテナの値。制限が下回る場合は合わせて上げます。';

export const tune: typeof english = {
  nothingToTune: 'チューニングできる Deployment や StatefulSet がありません。先に追加するか、インポートしてください。',
  goal: '目標',
  vary: '変更してよい設定',
  app: knob('ワークロード'),
  knobs: {
    target: knob('HPA の目標値', '最初の指標の値。低いほど余裕ができます。'),
    'min-replicas': knob('最小レプリカ数', '負荷の急増前から動いている Pod の数。'),
    'max-replicas': knob('最大レプリカ数', 'HPA が増やせる上限。'),
    'scale-up-percent': knob('スケールアップの幅', '1 期間に増やせる割合。'),
    'scale-down-window': knob('スケールダウンのウィンドウ', 'HPA が Pod を減らすまでに待つ時間。'),
    replicas: knob('レプリカ数', 'このワークロードに HPA はありません。'),
    'cpu-request': knob('CPU リクエスト', REQUEST_HELP),
    'memory-request': knob('メモリリクエスト', REQUEST_HELP),
    'spare-pods': knob('予備の Pod', '新しい Pod がノードを待たずに済むよう、空きを確保するプレースホルダー。'),
    'machine-type': knob('マシンタイプ', 'プールのサイズと上限は、vCPU 数を保つように換算します。'),
    'min-nodes': knob('最小ノード数', 'ゾーンごとの値。'),
    profile: knob('プロファイル', 'どれだけ積極的に Pod を詰め、ノードを削除するか。'),
  },
  now: (value) => `現在 ${value}`,
  valuesOf: (label) => `${label}: 試す値`,
  badValue: ({ value, expected, meant }) =>
    value === ''
      ? '値を 1 つ以上、カンマ区切りで指定してください。'
      : ja`「${value}」は使えません。${EXPECTED[expected]}を指定してください。${didYouMean(meant ?? null)}`,
  chooseOne: '変更してよい設定を 1 つ以上選んでください。',
  size: (tried, combinations) =>
    tried < combinations
      ? `${counted(combinations, '通り')}中 ${counted(tried, '通り')}`
      : counted(combinations, '通り'),
  start: '最適な設定を探す',
  intro: {
    title: '最も安く目標を達成する設定は？',
    body: '指定した値の組み合わせごとに、同じトラフィックでこのシナリオを実行し、上位の候補を別のシードで再確認します。各候補は、その設定で長く運用してきた状態から開始します。',
  },
  progress: ({ stage, done, total }) => `${STAGES[stage]}: ${done} / ${total}`,
  fromStart: '「現在」を含むすべての候補で、自分で加えた変更は 0:00 から適用されます。',
  stale: 'この結果は、チューニングした時点のシナリオに対するものです。',
  describeGoal: ({ servedPercent, latencyP95Ms, longestWaitSeconds }) =>
    `各アプリで処理率 ${servedPercent}% 以上、p95 ${formatLatency(latencyP95Ms)} 以内、待ち時間 ${span(longestWaitSeconds)}以内`,
  verdicts: {
    unmeasured: (parts) => ja`これは参考例です。このワークロードの${usageParts(parts)}は実測ではなく仮定の値です。`,
    keep: '現在の設定が、目標を達成する最も安い設定です。',
    sameCost: '最良の候補は、現在とほぼ同じコストで目標を達成します。',
    cheaper: (percent) => `最良の候補は目標を達成し、この実行でのコストは ${percent} 下がります。`,
    dearer: (percent) => `目標を達成するには、最も安い候補でも、この実行でのコストが ${percent} 上がります。`,
    dearerAtEnd: (percent) => `実行の終了時点では、1 時間あたりのコストが ${percent} 高くなります。`,
    unsteady: '安定して目標を達成する候補はありません。上位の候補も、別のシードでは未達でした。',
    none: '目標を達成する候補はありません。',
  },
  tally: (goal, meeting, tried) => ja`${counted(tried, '件')}の候補のうち${meeting}件が目標（${goal}）を達成しました。`,
  noRequests: 'この実行にはリクエストがないため、待ち時間だけを判定しました。',
  widen: '変更する設定を増やすか、別の値を試すか、目標を緩めてください。',
  skipped: (count) => `最小値が最大値を超えるなど、クラスタが拒否する ${counted(count, '通り')}は除外しました。`,
  views: { label: '結果の表示形式', plot: '散布図', table: '表' },
  plot: {
    label: 'コストとリクエスト処理率の散布図（1 点が 1 つの候補）',
    cost: '実行のコスト',
    served: 'リクエスト処理率',
    goal: '目標',
    meets: '目標を達成',
    misses: '未達',
    frontier: '最良のトレードオフ',
  },
  roles: { present: '現在', recommended: '最良', nearest: '目標に最も近い', frontier: 'トレードオフ', other: '候補' },
  onlyTradeOffs: knob('最良のトレードオフのみ'),
  columns: { changes: '変更点', goal: '目標' },
  noChanges: '現在の設定',
  met: '達成',
  missed: (parts, apps) => `未達: ${listed(parts.map((part) => GOAL_PARTS[part]))}${apps ? `（${apps}）` : ''}`,
  seeds: (met, seeds) => `${seeds} シード中 ${met} で達成`,
  open: 'この設定で開く',
  opened: '候補を開きました。「比較」を押すと結果に戻ります。',
  compare: '現在と比較',
  export: '変更をエクスポート',
  assumptions: {
    title: 'この結果の前提',
    help: 'これらのパラメータは独自の推定値で、実測値でも公開値でもありません。',
    tested: 'それぞれを変えて、最良の候補を再実行しました。',
    behavior: 'シナリオで各アプリに設定した負荷、1 件あたりの CPU、起動時間と、定価も前提になっています。',
    holds: (values) => ja`${listed(values)}でも達成`,
    breaks: (values) => ja`${listed(values)}では未達`,
    summary: (fragile, all) =>
      `推定パラメータ ${counted(all, '件')}${fragile > 0 ? `（うち ${fragile} 件は結果に影響）` : ''}`,
    line: (label, value, test) => `${label}: ${value}${test ? `（${test}）` : ''}`,
    on: 'オン',
    off: 'オフ',
  },
};
