import type { Catalog } from '../catalog';
import { notes } from './input-notes';
import { limits, problems } from './input-problems';

export const input: Catalog['input'] = {
  problems,
  notes,
  severities: {
    imported: 'インポート',
    folded: '統合',
    skipped: 'スキップ',
    assumed: '仮定',
    warning: '警告',
    refused: '拒否',
  },
  linkFailures: {
    'cut-off': 'このリンクは途中で切れています。もう一度送ってもらい、最後までコピーしてください。',
    damaged: 'このリンクは途中で書き換えられ、壊れています。もう一度送ってもらってください。',
    newer:
      'このリンクは新しいバージョンの Scalescope で作成されました。ページを再読み込みするか更新してから、もう一度開いてください。',
    'too-large': `このリンクは大きすぎます。${limits.linkBytes}、${limits.replicas}、${limits.nodes}、${limits.seconds}のいずれかを超えています。`,
  },
  engineDiffers: 'このリンクは別のバージョンの Scalescope で作成されたため、送信者が見た結果と異なる場合があります。',
};
