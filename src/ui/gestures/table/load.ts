import { SlidersHorizontal, Sun, TrendingUp, Waves, Zap, type LucideIcon } from 'lucide-react';
import { isScalable } from '../../../kube/manifests';
import type { Changes } from '../../../scenario/actions';
import { formatNumber } from '../../../text/format';
import { shownRate } from '../../graph/load-rate';
import { editLoad } from '../../inspector/controls/edit';
import { findWorkload } from '../../inspector/controls/lookups';
import { workloadOf } from '../../state/view-selectors';
import { entry, type Context, type Entry } from './entry';

/** What the shapes multiply for an idle app. */
const SMALLEST_BASE = 10;

interface Shape {
  id: 'spike' | 'ramp' | 'wave' | 'daily';
  icon: LucideIcon;
  factor: number;
  load: (min: number, max: number) => Omit<Changes['load'], 'app'>;
}

/** The catalog's effects quote these times. */
const SHAPES: Shape[] = [
  { id: 'spike', icon: Zap, factor: 5, load: (_, to) => ({ to, for: '5m' }) },
  { id: 'ramp', icon: TrendingUp, factor: 3, load: (_, to) => ({ to, over: '10m' }) },
  { id: 'wave', icon: Waves, factor: 3, load: (min, max) => ({ to: { wave: { min, max, period: '30m' } } }) },
  { id: 'daily', icon: Sun, factor: 4, load: (min, max) => ({ to: { daily: { min, max } } }) },
];

/** The spike first. None for an app that takes no requests. */
export function loadEntries(app: string, context: Context): Entry[] {
  const { config, view, shows, words } = context;
  const workload = findWorkload(config, app);
  if (!workload || !shows('load') || (!isScalable(workload) && config.apps[app]?.load === undefined)) return [];
  const rate = shownRate(context, app);
  const isCalled = view.flows.some(({ from, to }) => from !== null && to === app);
  const base = Math.round(rate >= 1 ? rate : Math.max(SMALLEST_BASE, workloadOf(view, app)?.offered ?? 0));
  const { effects } = words;
  const shapes = SHAPES.map(({ id, icon, factor, load }) =>
    entry(context, id, icon, {
      says: effects.joined([
        effects[id](formatNumber(id === 'spike' || id === 'ramp' ? rate : base), formatNumber(factor * base)),
        ...(isCalled ? [effects.besideCalls] : []),
      ]),
      chip: id === 'spike' ? id : undefined,
      changes: [{ load: { app, ...load(base, factor * base) } }],
    }),
  );
  return [...shapes, entry(context, 'customLoad', SlidersHorizontal, { open: () => editLoad(app, rate) })];
}
