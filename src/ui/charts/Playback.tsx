import { clsx } from 'clsx';
import { ChevronDown, Pause, Play, RotateCcw, SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { HOUR } from '../../kube/duration';
import { startOf, timeOfDayAt } from '../../scenario/start-time';
import { formatClock, formatTimeOfDay, formatZone } from '../../text/format';
import { Button, IconButton } from '../kit/Button';
import { Menu, MenuChoices } from '../kit/LazyMenu';
import { Tooltip } from '../kit/Tooltip';
import { onDemand } from '../kit/on-demand';
import { openDialog } from '../kit/overlays/dialogs';
import { nextDecision, restart, setSpeed, togglePlaying } from '../state/commands';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { SPEEDS } from './speeds';

const GoToDialog = onDemand(async () => (await import('./GoToDialog')).GoToDialog);

const STEP = 'text-ink! max-lg:size-11 lg:min-w-7!';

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
        className="flex h-8 min-w-12 grow flex-col justify-center rounded-lg px-1.5 text-left whitespace-nowrap tabular-nums hover:bg-sunken max-lg:h-11"
        onClick={() => openDialog(<GoToDialog />)}
      >
        <span className="sr-only">{goTo.title} </span>
        <span
          className={clsx('leading-4 font-semibold tracking-tight', time < HOUR ? 'text-[1.0625rem]' : 'text-base')}
        >
          {formatClock(time)}
        </span>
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
    <Button
      variant="ghost"
      aria-label={top.speed(top.shortSpeed(speed))}
      className="gap-0.5! px-1! text-ink! tabular-nums max-lg:h-11 max-lg:min-w-11"
    >
      {top.shortSpeed(speed)}
      <ChevronDown aria-hidden className="size-3 text-muted" />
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
    <div className="flex min-w-0 items-center">
      <IconButton
        variant="primary"
        icon={running ? Pause : Play}
        label={running ? top.pause : top.play}
        className="mr-1 rounded-full! max-lg:size-11 [&>svg]:size-3.5 [&>svg]:fill-current"
        onClick={togglePlaying}
      />
      <Clock />
      <SpeedMenu />
      <Tooltip content={top.nextHelp}>
        <Button variant="ghost" icon={SkipForward} aria-label={top.next} className={STEP} onClick={nextDecision} />
      </Tooltip>
      <IconButton icon={RotateCcw} label={top.restart} className={STEP} onClick={restart} />
    </div>
  );
}
