import type { FileNoteValues } from '../../scenario/import/file-notes';
import type { Catalog } from '../catalog';
import { counted, listed } from './common';
import { engineDiffers, linkFailures } from './input-links';
import { ja } from './phrase';

const TERMINAL_TEXTS = {
  command: 'シェルのコマンド',
  message: 'コマンドのメッセージ',
  helm: 'Helm のステータスとノート',
};

export const fileNotes: Pick<Catalog['input']['notes'], keyof FileNoteValues> = {
  encoding: () =>
    'このファイルの文字コードは UTF-8 ではありません。Shift_JIS、Windows-1252、BOM なしの UTF-16 か、テキスト以外のファイルの可能性があります。UTF-8 で保存し直してください（Excel では「CSV UTF-8」を選びます）。',
  'lost-characters': () =>
    'このファイルの文字コードは UTF-8 ではないため、この行の一部の文字を読めませんでした。UTF-8 で保存し直してください。',
  'no-break-space': () =>
    'この行以降のノーブレークスペースを、通常のスペースとして読み込みました。kubectl はそのようには読まないため、置き換えてください。',
  'curly-quotes': () =>
    'この行以降の曲がった引用符を、半角の引用符として読み込みました。kubectl は値の一部として読むため、置き換えてください。',
  'wide-character': () =>
    'この行には全角のコロンか特殊なスペースがあり、YAML では通常の文字として扱われます。半角にしてください。',
  'terminal-text': ({ kind, lines }) => `${TERMINAL_TEXTS[kind]}（${counted(lines, '行')}）をスキップしました。`,
  'command-failed': () => 'ここでコマンドがエラーを出力しているため、出力の一部が欠けている可能性があります。',
  'other-text': ({ lines }) =>
    `マニフェスト、トラフィック、kubectl top pods や gcloud の出力のどれでもないテキスト（${counted(lines, '行')}）をスキップしました。`,
  'empty-file': () => 'このファイルには何も見つかりませんでした。',
  unopened: () =>
    '名前から、マニフェスト、使用量、トラフィックのどれでもないと判断し、読み込みませんでした。読み込むには、単独で指定してください。',
  unrelated: () => 'マニフェスト、使用量、トラフィックのどれも含まないため、スキップしました。',
  kustomization: () =>
    'これは kustomization で、その変更はここでは適用されません。そのディレクトリで `kubectl kustomize .` を実行し、出力をインポートしてください。',
  'plain-kustomization': () =>
    'この kustomization はファイルを列挙しているだけのため、列挙の有無にかかわらず各ファイルをそのまま読み込みます。列挙されたものだけにするには、そのディレクトリで `kubectl kustomize .` を実行し、出力をインポートしてください。',
  chart: () =>
    'これは Helm チャートです。そのディレクトリで `helm template .` を実行し、出力をインポートしてください。',
  'part-of-chart': () => 'Helm チャートの一部のため、読み込みませんでした。',
  terraform: () =>
    'Terraform のファイルは読み込めません。`terraform show -json`（プランの場合は `terraform show -json PLANFILE`）の出力をインポートしてください。',
  link: (link) => `共有リンクとして読み込みました。${link.engineDiffers ? engineDiffers : ''}`,
  'bad-link': ({ reason }) => linkFailures[reason],
  'unread-files': ({ files, count }) =>
    ja`${listed(files)}${count > files.length ? `ほか ${counted(count - files.length, '件')}` : ''}を読み込めず、このまま実行すると誤った結果になるおそれがあります。修正するか、除外してください。`,
};
