import { uniq } from 'es-toolkit';
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { Menu, MenuChoices, MenuGroup } from '../../kit/LazyMenu';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { resourceOf, useDrawing } from './drawing';
import './pools.css';

const LAYERS = ['scarcer', 'cpuMilli', 'memoryBytes'] as const;

export function LayersButton({ className }: { className?: string }): ReactNode {
  const words = useText().stage.pools.layers;
  const layer = useDrawing((drawing) => drawing.layer);
  return (
    <Menu
      align="end"
      trigger={
        <Button variant="ghost" icon={Layers} aria-label={words.label} title={words.label} className={className} />
      }
    >
      <MenuGroup label={words.label}>
        <MenuChoices
          choices={LAYERS.map((value) => ({ value, label: words[value] }))}
          value={layer}
          onChange={(chosen) => useDrawing.setState({ layer: chosen })}
        />
      </MenuGroup>
    </Menu>
  );
}

export function PodLegend(): ReactNode {
  const { legend: words, resources } = useText().stage.pools;
  const { layer, detail } = useDrawing();
  const resource = usePlayground((state) => {
    const shown = uniq([undefined, ...state.nodeColumns.keys()].map((pool) => resourceOf(state, layer, pool)));
    return shown.length === 1 ? shown[0] : undefined;
  });
  const text = detail !== 'bars' ? words[detail] : resource ? words.bars(resources[resource]) : words.mixedBars;
  return (
    <p data-legend data-terms tabIndex={0} className="flex min-w-0 items-center gap-2 text-xs text-muted">
      <span data-detail={detail} className="legend-swatch" />
      <span data-term="request" className="truncate">
        {text}
      </span>
    </p>
  );
}
