import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { ChartsPanel } from '../charts/ChartsPanel';
import { GraphPanel } from '../graph/GraphPanel';
import { WhyPanel } from '../why/WhyPanel';

export function App(): ReactNode {
  return (
    <Tooltip.Provider delayDuration={300}>
      <div className="grid h-dvh grid-cols-[264px_minmax(0,1fr)_332px] grid-rows-[52px_minmax(0,1fr)_232px]">
        <header className="col-span-3 border-b" />
        <div className="border-r" />
        <div className="bg-canvas">
          <GraphPanel />
        </div>
        <div className="border-l">
          <WhyPanel />
        </div>
        <div className="col-span-3 border-t">
          <ChartsPanel />
        </div>
      </div>
    </Tooltip.Provider>
  );
}
