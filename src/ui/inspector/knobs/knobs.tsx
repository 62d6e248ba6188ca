import { ChevronDown } from 'lucide-react';
import { Switch } from 'radix-ui';
import { useId, type ReactNode } from 'react';
import type { Change } from '../../../scenario/actions';
import type { Knob } from '../../../text/knob';
import { act } from '../../state/commands';

export const BOX =
  'h-7 rounded-lg border border-line-strong bg-surface px-1.5 font-semibold hover:border-muted aria-invalid:border-danger max-lg:h-11';

/** A label on the left, and its controls on the right. */
export function KnobRow({ text, id, children }: { text: Knob; id?: string; children: ReactNode }): ReactNode {
  return (
    <div title={text.help} className="flex min-h-9 items-center gap-2 max-lg:min-h-12">
      <label htmlFor={id} className="min-w-0 grow font-medium wrap-anywhere">
        {text.label}
      </label>
      {children}
    </div>
  );
}

export function SwitchKnob({
  text,
  on,
  change,
}: {
  text: Knob;
  on: boolean;
  change: (on: boolean) => Change;
}): ReactNode {
  const id = useId();
  return (
    <KnobRow text={text} id={id}>
      <Switch.Root
        id={id}
        checked={on}
        className="relative h-5 w-8.5 shrink-0 rounded-full bg-line-strong transition-colors before:absolute before:-inset-x-1.5 before:-inset-y-1 data-[state=checked]:bg-accent max-lg:before:-inset-y-3"
        onCheckedChange={(checked) => act([change(checked)])}
      >
        <Switch.Thumb className="block size-4 translate-x-0.5 rounded-full bg-[white] shadow-sm transition-transform data-[state=checked]:translate-x-4" />
      </Switch.Root>
    </KnobRow>
  );
}

interface ChoiceProps<Value> {
  text: Knob;
  value: Value;
  options: readonly Value[];
  change: (value: Value) => Change;
}

export function ChoiceKnob<Value extends string>({ change, ...choice }: ChoiceProps<Value>): ReactNode {
  return <ChoiceRow {...choice} onChoose={(chosen) => act([change(chosen)])} />;
}

export function ChoiceRow<Value extends string>({
  text,
  value,
  options,
  onChoose,
}: Omit<ChoiceProps<Value>, 'change'> & { onChoose: (value: Value) => void }): ReactNode {
  const id = useId();
  return (
    <KnobRow text={text} id={id}>
      <select
        id={id}
        value={value}
        className={`${BOX} w-43 shrink-0 appearance-none pr-6 pl-2.5`}
        onChange={({ target }) => onChoose(options[target.selectedIndex] ?? value)}
      >
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
      <ChevronDown aria-hidden className="pointer-events-none mr-2 -ml-7.5 size-3.5 shrink-0 text-muted" />
    </KnobRow>
  );
}
