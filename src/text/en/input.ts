import type { Severity } from '../../scenario/import/notes';
import { engineDiffers, linkFailures } from './input-links';
import { notes } from './input-notes';
import { problems } from './input-problems';

const severities: Record<Severity, string> = {
  imported: 'imported',
  folded: 'folded',
  skipped: 'skipped',
  assumed: 'assumed',
  warning: 'warning',
  refused: 'refused',
};

export const input = {
  problems,
  notes,
  severities,
  linkFailures,
  engineDiffers,
};
