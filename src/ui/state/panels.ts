import { create } from 'zustand';
import { z } from '../../kube/schema/zod';
import { isStaged, usePresenting } from './modes';
import { readRecord, SHARED_AREA, writeRecord } from './storage';
import { usePlayground } from './store';

const KEY = 'scalescope.panels';

const FOLDING_PANELS = ['side', 'charts'] as const;
export type FoldingPanel = (typeof FOLDING_PANELS)[number];

/** The side panel has one width for the inspector, and another for YAML and the console's tables. */
const SIZE_NAMES = ['side', 'wideSide', 'charts', 'enlargedCharts', 'sheet'] as const;
export type SizeName = (typeof SIZE_NAMES)[number];

const arrangementSchema = z.object({
  folded: z.array(z.enum(FOLDING_PANELS)),
  /** Percentages of the page. A panel that was never dragged has none, and takes its default. */
  sizes: z.partialRecord(z.enum(SIZE_NAMES), z.number()),
});
type Arrangement = z.infer<typeof arrangementSchema>;

interface Panels extends Arrangement {
  chartsEnlarged: boolean;
  /** What a phone's sheet was asked to show. Null leaves it to the lesson or the selection. */
  sheet: FoldingPanel | null;
}

export function rememberedArrangement(): Arrangement {
  const reading = readRecord(SHARED_AREA, KEY, arrangementSchema);
  return reading.ok ? reading.record : { folded: [], sizes: {} };
}

export const usePanels = create<Panels>(() => ({ ...rememberedArrangement(), chartsEnlarged: false, sheet: null }));

/** A slide has its own arrangement, which must not replace the one for work. */
function arrange(change: Partial<Arrangement>): void {
  usePanels.setState(change);
  const { folded, sizes } = usePanels.getState();
  if (!isStaged(usePresenting.getState())) writeRecord(SHARED_AREA, KEY, { folded, sizes });
}

export function setFolded(panel: FoldingPanel, isFolded: boolean): void {
  const { folded } = usePanels.getState();
  if (folded.includes(panel) === isFolded) return;
  arrange({ folded: isFolded ? [...folded, panel] : folded.filter((other) => other !== panel) });
}

export const togglePanel = (panel: FoldingPanel): void =>
  setFolded(panel, !usePanels.getState().folded.includes(panel));

export const setPanelSize = (name: SizeName, percent: number): void =>
  arrange({ sizes: { ...usePanels.getState().sizes, [name]: percent } });

export const showInSheet = (sheet: FoldingPanel | null): void => usePanels.setState({ sheet });

export function revealPanel(panel: FoldingPanel): void {
  setFolded(panel, false);
  showInSheet(panel);
}

export function toggleChartsEnlarged(): void {
  const { folded, chartsEnlarged } = usePanels.getState();
  if (folded.includes('charts')) setFolded('charts', false);
  else usePanels.setState({ chartsEnlarged: !chartsEnlarged });
}

usePlayground.subscribe(({ opened }, before) => opened !== before.opened && showInSheet(null));
