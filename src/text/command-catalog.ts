import { withAnalysis } from './analysis-catalog';
import { english } from './catalog';
import { tuneCommand } from './en/analysis-tune-command';
import { fit } from './en/fit';
import { fitCommand } from './en/fit-command';
import { cli, trafficCli } from './en/input-cli';
import { tuneAll } from './en/tune-all';

/** The command is English only. Its own texts are kept out of the page's catalogs. */
export const commandText = {
  ...english,
  fit: { ...fit, command: fitCommand },
  tuneAll,
  input: { ...english.input, cli },
  data: { ...english.data, cli: trafficCli },
  analysis: { ...withAnalysis(english, 'en').analysis, tuneCommand },
};

export type CommandCatalog = typeof commandText;
