import { ChevronDown, Pause, Play, RotateCcw, SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { startOf, timeOfDayAt } from '../../scenario/start-time';
import { formatClock, formatTimeOfDay, formatZone } from '../../text/format';
import { Button, IconButton } from '../kit/Button';
import { Menu, MenuChoices } from '../kit/Menu';
import { Tooltip } from '../kit/Tooltip';
import { onDemand } from '../kit/on-demand';
import { openDialog } from '../kit/overlays/dialogs';
import { nextDecision, restart, setSpeed, togglePlaying } from '../state/commands';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { SPEEDS } from './speeds';

const GoToDialog = onDemand(async () => (await import('./GoToDialog')).GoToDialog);

function Clock(): ReactNode {
  const { goTo } = useText().shell;
  const time = usePlayground((state) => state.time);
  const seekingTo = usePlayground((state) => state.seekingTo);
  const startTime = usePlayground((state) => state.scenario.startTime);
  const timeOfDay = startTime && formatTimeOfDay(60 * Math.floor(timeOfDayAt(startOf(startTime), time) / 60));
  return (
    <Tooltip content={goTo.title}>
      <button
        type="button"
        data-time={time}
        aria-busy={seekingTo !== null}
        className="flex h-8 w-22 shrink-0 flex-col justify-center rounded-lg px-2 text-left whitespace-nowrap tabular-nums hover:bg-sunken"
        onClick={() => openDialog(<GoToDialog />)}
      >
        <span className="sr-only">{goTo.title} </span>
        <span className="text-[1rem] leading-4 font-semibold">{formatClock(time)}</span>
        {seekingTo !== null && <span className="text-2xs leading-3 text-muted">→ {formatClock(seekingTo)}</span>}
        {seekingTo === null && timeOfDay && (
          <span className="text-2xs leading-3 text-muted">
            {timeOfDay} {formatZone(startTime)}
          </span>
        )}
      </button>
    </Tooltip>
  );
}

function SpeedMenu(): ReactNode {
  const { top } = useText().shell;
  const speed = usePlayground((state) => state.speed);
  const trigger = (
    <Button aria-label={top.speed(top.shortSpeed(speed))} className="pr-2 tabular-nums">
      {top.shortSpeed(speed)}
      <ChevronDown aria-hidden className="size-3.5 text-muted" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoices
        choices={SPEEDS.map((value) => ({ value, label: top.longSpeed(value) }))}
        value={speed}
        onChange={setSpeed}
      />
    </Menu>
  );
}

export function Playback(): ReactNode {
  const { top } = useText().shell;
  const running = usePlayground(({ playing, seekingTo }) => playing || seekingTo !== null);
  return (
    <div className="flex items-center justify-center gap-2 max-md:order-last max-md:col-span-2">
      <IconButton variant="outline" icon={RotateCcw} label={top.restart} onClick={restart} />
      <Button
        variant="primary"
        icon={running ? Pause : Play}
        className="w-22 px-0! [&>svg]:fill-current"
        onClick={togglePlaying}
      >
        {running ? top.pause : top.play}
      </Button>
      <Tooltip content={top.nextHelp}>
        <Button icon={SkipForward} onClick={nextDecision}>
          <span className="max-xl:sr-only">{top.next}</span>
        </Button>
      </Tooltip>
      <SpeedMenu />
      <Clock />
    </div>
  );
}
