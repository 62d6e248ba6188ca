import type { Catalog } from '../catalog';
import { limits } from './input-limits';

export const linkFailures: Catalog['input']['linkFailures'] = {
  'cut-off': 'このリンクは途中で切れています。もう一度送ってもらい、最後までコピーしてください。',
  damaged: 'このリンクは途中で書き換えられ、壊れています。もう一度送ってもらってください。',
  newer:
    'このリンクは新しいバージョンの Scalescope で作成されました。ページを再読み込みするか更新してから、もう一度開いてください。',
  'too-large': `このリンクは大きすぎます。${limits.linkBytes}、${limits.replicas}、${limits.nodes}、${limits.seconds}のいずれかを超えています。`,
};

export const engineDiffers =
  'このリンクは別のバージョンの Scalescope で作成されたため、送信者が見た結果と異なる場合があります。';
