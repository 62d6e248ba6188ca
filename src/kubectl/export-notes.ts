import type { Omission } from './export';
import type { Replacement } from './terraform/export-terraform';
import type { data } from '../text/en/data';

type ExportText = (typeof data)['exporting'];

export const describeOmission = ({ reason, name, fields = [] }: Omission, t: ExportText): string =>
  t.omissions[reason](name, fields.join(', '));

export const describeReplacement = ({ kind, name, fields }: Replacement, t: ExportText): string =>
  t.replacements[kind](name, fields.join(', '));
