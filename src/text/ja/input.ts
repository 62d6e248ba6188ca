import type { Catalog } from '../catalog';
import { engineDiffers, linkFailures } from './input-links';
import { notes } from './input-notes';
import { problems } from './input-problems';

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
  linkFailures,
  engineDiffers,
};
