import { clsx } from 'clsx';
import { sumBy } from 'es-toolkit';
import { Ban, Gpu, ListOrdered, MemoryStick, Pin, Zap, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { appColor } from '../../state/app-colors';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { resourceOf, useDrawing } from './drawing';
import { LINE_HEIGHT } from './layout';
import { linesFor, marksOf, type Mark } from './outline';

const ICONS: Record<Mark['kind'], LucideIcon> = {
  priority: ListOrdered,
  spot: Zap,
  gpu: Gpu,
  taint: Ban,
  pin: Pin,
  memory: MemoryStick,
};
const MOST_MARKS = 8;
/** On one line, marks of this many letters in all stay whole, and the name is cut instead. */
const MOST_WHOLE_LETTERS = 26;

function Marks({ marks, withText }: { marks: Mark[]; withText: boolean }): ReactNode {
  const colors = usePlayground((state) => state.appColors);
  return marks.slice(0, MOST_MARKS).map(({ kind, text, help }) => {
    const Icon = ICONS[kind];
    return (
      <span
        key={help}
        title={help}
        data-mark={kind}
        className={clsx('flex max-w-full items-center gap-1', withText && kind !== 'priority' ? 'min-w-3' : 'shrink-0')}
      >
        <Icon
          aria-hidden
          className="size-3 shrink-0"
          style={kind === 'pin' ? { color: appColor(colors, text) } : undefined}
        />
        <span className={withText || kind === 'priority' ? 'truncate' : 'sr-only'}>{text}</span>
      </span>
    );
  });
}

interface PoolHeadingProps {
  name: string;
  /** The lines of text that there is room for. */
  lines: number;
  /** It has the width for everything on one line. */
  wide: boolean;
  phone: boolean;
}

/** A pool's name, machine type and marks. With fewer lines it drops text, never the marks. */
export function PoolHeading({ name, lines, wide, phone }: PoolHeadingProps): ReactNode {
  const t = useText();
  const words = t.stage.pools.pool;
  const layer = useDrawing((drawing) => drawing.layer);
  const { shownName, machine, marks, byMemory } = usePaced(
    useDeep((state) => {
      const pool = state.view?.pools.find((candidate) => candidate.name === name);
      const machineType = state.config?.pools.find((candidate) => candidate.name === name)?.machineType;
      const isOther = (other: string): boolean => resourceOf(state, layer, other) !== 'memoryBytes';
      return {
        shownName: (state.config?.settings.mode === 'autopilot' && pool?.computeClass) || name,
        machine: [...(pool?.formerMachineTypes ?? []), machineType].join(' → '),
        marks: pool ? marksOf(state, pool, t) : [],
        // If every pool shows memory, the legend says so.
        byMemory: !isOther(name) && [...state.nodeColumns.keys()].some(isOther),
      };
    }),
  );
  const memory: Mark[] = byMemory ? [{ kind: 'memory', text: words.showsMemory, help: words.showsMemoryHelp }] : [];
  const title = (
    <span title={`${name} · ${machine}`} className="mr-auto truncate text-sm/4 font-semibold text-ink">
      {shownName}
    </span>
  );
  const line = 'flex h-4 items-center gap-x-2';
  if (wide) {
    return (
      <p className={clsx(line, 'min-w-0 text-xs/4 text-muted')}>
        {title}
        {!name.includes(machine) && <span className="shrink-0">{machine}</span>}
        <span
          className={clsx(
            'flex min-w-0 gap-x-2',
            sumBy(marks, ({ text }) => text.length) <= MOST_WHOLE_LETTERS && 'shrink-0',
          )}
        >
          <Marks marks={marks} withText />
          <Marks marks={memory} withText={marks.length === 0} />
        </span>
      </p>
    );
  }
  // A name that NAP made up holds the machine type already.
  const dropsMachine = lines === 2 && marks.length > 0 && shownName.includes(machine);
  const marksHaveLines = phone ? marks.length > 0 : lines > 2 || dropsMachine;
  const hasLineForMemory = !phone && lines > 2 + linesFor(marks);
  const markLines = phone ? 1 : Math.max(1, lines - 2);
  const ownLines = [...marks, ...(hasLineForMemory ? memory : [])];
  const iconsOnly = [...(marksHaveLines ? [] : marks), ...(hasLineForMemory ? [] : memory)];
  // Several words cut to a letter each say less than one word beside icons.
  const worded = linesFor(ownLines) > markLines && ownLines.length > 2 ? 1 : ownLines.length;
  const isOneLine = phone || lines === 1 || dropsMachine;
  return (
    <div className="min-w-0 grow text-xs/4 text-muted">
      <p className={line}>
        {title}
        {phone && <span className="truncate">{machine}</span>}
        {isOneLine && <Marks marks={iconsOnly} withText={false} />}
      </p>
      {!isOneLine && (
        <p className={line}>
          <span className="truncate">{machine}</span>
          <Marks
            marks={iconsOnly}
            withText={iconsOnly.length === 1 && machine.length + (iconsOnly[0]?.text.length ?? 0) < 17}
          />
        </p>
      )}
      {marksHaveLines && (
        <p
          className={clsx(
            'flex gap-x-2 overflow-hidden',
            markLines >= linesFor(ownLines) && markLines > 1 && 'flex-wrap',
          )}
          style={{ maxHeight: markLines * LINE_HEIGHT }}
        >
          <Marks marks={ownLines.slice(0, worded)} withText />
          <Marks marks={ownLines.slice(worded)} withText={false} />
        </p>
      )}
    </div>
  );
}
