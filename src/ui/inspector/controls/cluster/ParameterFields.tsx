import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Parameter } from '../../../../gke/parameters/parameter';
import { resolveRules, RULE_SETS, type ParameterName } from '../../../../gke/rules';
import type { Knob } from '../../../../text/knob';
import { IconButton } from '../../../kit/Button';
import { Chip } from '../../../kit/Chip';
import { useDraftValue, useField } from '../../../kit/form/context';
import { textOf, valueAt } from '../../../kit/form/draft';
import { NumberField } from '../../../kit/form/fields';
import { Checkbox, Select } from '../../../kit/inputs';
import { useFullText } from '../../../state/full-text';

const BASIS_TONES = { recorded: 'text-good-ink!', documented: 'text-accent-ink!', assumed: 'text-warning-ink!' };

function ParameterField({ name, parameter, text }: { name: string; parameter: Parameter; text: Knob }): ReactNode {
  const { cluster } = useFullText().controls;
  const at = ['parameters', name];
  const { value, set, error } = useField(at);
  const chosenSet = useDraftValue('rules');
  const standard = valueAt(resolveRules(RULE_SETS.find((id) => id === chosenSet) ?? RULE_SETS[0]), [name]);
  const choose = (chosen: unknown): void => set(chosen === standard ? undefined : chosen);
  const shown = value ?? standard;
  return (
    <div>
      {parameter.type === 'number' && (
        <NumberField at={at} text={{ ...text, unit: cluster.units[parameter.unit] }} placeholder={textOf(standard)} />
      )}
      {parameter.type === 'choice' && (
        <Select text={text} error={error} options={parameter.choices} value={textOf(shown)} onChange={choose} />
      )}
      {parameter.type === 'switch' && <Checkbox text={text} error={error} checked={shown === true} onChange={choose} />}
      <div className="mt-1 flex h-6 items-center gap-1">
        <Chip title={cluster.bases[parameter.basis].help} className={BASIS_TONES[parameter.basis]}>
          {cluster.bases[parameter.basis].label}
        </Chip>
        {value !== undefined && (
          <IconButton
            size="small"
            icon={RotateCcw}
            label={cluster.reset(text.label, textOf(standard))}
            onClick={() => set(undefined)}
          />
        )}
      </div>
    </div>
  );
}

/** One group of the rule set. A value that is left empty follows the rule set. */
export function ParameterFields({ group }: { group: Record<string, Parameter> }): ReactNode {
  const t = useFullText();
  const texts: Record<ParameterName, Knob> = {
    ...t.world.parameters,
    ...t.hpa.parameters,
    ...t.vpa.parameters,
    ...t.ca.parameters,
  };
  return (
    <>
      <p className="text-xs text-muted">{t.controls.cluster.basisHelp}</p>
      <div className="grid gap-x-6 gap-y-4 sm:grid-cols-2">
        {Object.entries(texts).map(
          ([name, text]) =>
            group[name] && <ParameterField key={name} name={name} parameter={group[name]} text={text} />,
        )}
      </div>
    </>
  );
}
