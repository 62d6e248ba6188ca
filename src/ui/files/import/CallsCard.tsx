import type { ReactNode } from 'react';
import { groupBy } from '../../../kube/group-by';
import { callKey, type CallProposal, type UsageChoices } from '../../../scenario/cluster-import/usage-choices';
import { useCallsText } from '../../inspector/controls/use-calls-text';
import { Button } from '../../kit/Button';

interface CallsCardProps {
  proposals: CallProposal[];
  choices: UsageChoices;
  onChange: (choices: UsageChoices) => void;
}

/** Asks which of the calls that the manifests suggest are made. */
export function CallsCard({ proposals, choices, onChange }: CallsCardProps): ReactNode {
  const { proposed: text } = useCallsText();
  if (proposals.length === 0) return null;
  const choose = (chosen: CallProposal[], isWanted: boolean): void =>
    onChange({
      ...choices,
      calls: { ...choices.calls, ...Object.fromEntries(chosen.map((each) => [callKey(each), isWanted])) },
    });
  const box = (proposal: CallProposal): ReactNode => {
    const { from, to, obstacle, isAccepted, isFromList } = proposal;
    const remark = obstacle ?? (isFromList ? 'list' : null);
    return (
      <label key={to} className="flex min-h-6 items-center gap-1.5 max-lg:min-h-11">
        <input
          type="checkbox"
          aria-label={`${from} → ${to}`}
          className="size-4 shrink-0 accent-accent"
          disabled={obstacle !== null}
          checked={obstacle === null && (choices.calls?.[callKey(proposal)] ?? isAccepted)}
          onChange={({ target }) => choose([proposal], target.checked)}
        />
        <span className="wrap-anywhere">
          {to} {remark && <span className="text-xs text-muted">{text.remarks[remark]}</span>}
        </span>
      </label>
    );
  };
  return (
    <section aria-label={text.title} className="flex flex-col gap-1.5 rounded-xl border p-3">
      <div className="flex items-center gap-2">
        <h3 className="grow font-semibold">{text.title}</h3>
        <Button size="small" onClick={() => choose(proposals, true)}>
          {text.all}
        </Button>
        <Button size="small" onClick={() => choose(proposals, false)}>
          {text.none}
        </Button>
      </div>
      <p className="text-xs text-muted">{text.help}</p>
      <ul className="max-h-64 divide-y overflow-y-auto">
        {[...groupBy(proposals, ({ from }) => from)].map(([from, own]) => (
          <li key={from} className="flex gap-x-3 py-1 max-sm:flex-col">
            <span className="shrink-0 leading-6 font-medium wrap-anywhere sm:w-48">{from} →</span>
            <div className="flex flex-wrap gap-x-4">{own.map(box)}</div>
          </li>
        ))}
      </ul>
    </section>
  );
}
