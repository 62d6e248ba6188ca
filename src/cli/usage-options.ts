import type { Answer, UsageChoices } from '../scenario/cluster-import/usage-choices';
import type { ImportNote } from '../scenario/read';
import type { Arguments, OptionTypes } from './options';

export const USAGE_OPTIONS: OptionTypes = { 'top-at': 'string', container: 'string', calls: 'boolean' };

export const USAGE_FLAGS: Partial<Record<ImportNote['code'], string>> = {
  'usage-which-moment': '--top-at 13:00 | --top-at peak | --top-at average | --top-at APP=180rps',
  'calls-proposed': '--calls',
  'usage-not-measured': '--top-at',
  'usage-which-container': '--container APP=NAME',
  'assumed-container': '--container APP=NAME',
};

function answersIn(given: string[] = []): Answer[] {
  return given.map((text) => {
    const [, app, value = text] = /^(?:default\/)?(.+?)=(.*)$/s.exec(text) ?? [];
    return { app, value };
  });
}

export const usageChoicesOf = (options: Arguments['options']): UsageChoices => ({
  moments: answersIn(options.get('top-at')),
  containers: answersIn(options.get('container')),
  acceptsCalls: options.has('calls') ? 'all' : undefined,
});
