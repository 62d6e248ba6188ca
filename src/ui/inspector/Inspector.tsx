import type { ReactNode } from 'react';
import { onDemand } from '../kit/on-demand';
import { usePlayground } from '../state/store';
import { ActiveFaults } from './parts/ActiveFaults';
import { SelectionMenu } from './parts/Sheet';
import { Overview } from './targets/Overview';

const Selected = onDemand(async () => (await import('./targets/Selected')).Selected);

/** The selection's knobs, its Why, and what happens next. `menu` holds the actions on the selection. */
export function Inspector({ menu }: { menu?: ReactNode }): ReactNode {
  const target = usePlayground((state) => state.target);
  const opened = usePlayground((state) => state.opened);
  return (
    <SelectionMenu value={menu}>
      <div data-inspector className="flex h-full min-h-0 flex-col">
        <div
          key={`${opened} ${target?.kind} ${target?.name}`}
          tabIndex={0}
          className="relative min-h-0 grow overflow-y-auto -outline-offset-2"
        >
          {target ? <Selected target={target} /> : <Overview />}
        </div>
        <ActiveFaults />
      </div>
    </SelectionMenu>
  );
}
