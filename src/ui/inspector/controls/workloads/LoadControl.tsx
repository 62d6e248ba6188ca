import { FileChartLine, SlidersHorizontal } from 'lucide-react';
import { Slider } from 'radix-ui';
import { use, useId, useRef, useState, type ReactNode } from 'react';
import { toFraction } from '../../../../kube/schema/fields';
import { IconButton } from '../../../kit/Button';
import { parseNumber } from '../../../kit/form/draft';
import { checkedChange } from '../../../kit/form/submit-result';
import { FieldError } from '../../../kit/inputs';
import { useAppColor } from '../../../state/app-colors';
import { act } from '../../../state/commands';
import { usePaced } from '../../../state/hooks/use-paced';
import { usePlayground, type PlaygroundState } from '../../../state/store';
import { useText } from '../../../state/text';
import { workloadOf } from '../../../state/view-selectors';
import { ActionChip } from '../ActionChip';
import { ChipRow } from '../Card';
import { LoadEditor } from '../editors';
import { openEditor } from '../open-editor';
import { LOAD_SHAPES, loadPreset, sliderEnd } from './load-presets';
import { OpenTrafficImport } from './traffic-import';

const SLIDER_STEPS = 100;
const SLIDER_HEADROOM = 8;
/** The thumb stays where it was dropped for this long, while the engine's answer arrives. */
const SETTLE_MS = 400;

/** The offered load, without noise if it is steady, so that the slider does not jitter. */
function shownRate({ view, config }: PlaygroundState, app: string): number {
  const offered = workloadOf(view, app)?.offered ?? 0;
  const { load, noise = 0 } = config?.apps[app] ?? {};
  if (typeof load === 'number' && Math.abs(offered - load) <= 4 * toFraction(noise) * load) return load;
  return Number(offered.toFixed(offered < 10 ? 1 : 0));
}

function LoadSlider(props: { app: string; rate: number; onHold: (rate: number | null) => void }): ReactNode {
  const { app, rate, onHold } = props;
  const { load: text } = useText().controls;
  const color = useAppColor(app);
  const [end, setEnd] = useState(() => sliderEnd(SLIDER_HEADROOM * rate));
  if (rate > end) setEnd(sliderEnd(rate));
  const moved = useRef<number | null>(null);
  const settling = useRef<ReturnType<typeof setTimeout>>(undefined);

  function move([to = 0]: number[]): void {
    clearTimeout(settling.current);
    moved.current = to;
    onHold(to);
  }

  // One drag, or one press of a key however long it is held, is one action.
  function release(): void {
    if (moved.current === null) return;
    act([{ load: { app, to: moved.current } }]);
    moved.current = null;
    settling.current = setTimeout(() => onHold(null), SETTLE_MS);
  }

  return (
    <Slider.Root
      className="relative flex h-5 cursor-pointer touch-none items-center select-none"
      value={[rate]}
      max={end}
      step={end / SLIDER_STEPS}
      onValueChange={move}
      onLostPointerCapture={release}
      onKeyUp={release}
      onBlur={release}
    >
      <Slider.Track className="relative h-1 grow rounded-full bg-line">
        <Slider.Range className="absolute h-full rounded-full" style={{ background: color }} />
      </Slider.Track>
      <Slider.Thumb
        aria-label={text.of(app)}
        className="block size-4 rounded-full border-2 bg-surface"
        style={{ borderColor: color }}
      />
    </Slider.Root>
  );
}

export function LoadControl({ app }: { app: string }): ReactNode {
  const openTrafficImport = use(OpenTrafficImport);
  const t = useText();
  const { load: text } = t.controls;
  const id = useId();
  const live = usePaced((state) => shownRate(state, app));
  const isQueue = usePlayground(({ config }) => config?.apps[app]?.queue === true);
  const [held, setHeld] = useState<number | null>(null);
  const [typed, setTyped] = useState<{ text: string; edited: boolean; error?: string } | null>(null);
  const rate = held ?? live;

  function commitTyped(): void {
    if (!typed?.edited) return setTyped(null);
    const outcome = checkedChange('load', { app, to: parseNumber(typed.text) }, t);
    if (outcome.ok) act(outcome.changes);
    return setTyped(outcome.ok ? null : { ...typed, error: text.notARate });
  }

  return (
    <div className="flex flex-col gap-1">
      <div className="flex items-center gap-1">
        <label htmlFor={id}>{text.label}</label>
        <IconButton
          size="small"
          icon={SlidersHorizontal}
          label={text.custom}
          onClick={() => openEditor(({ apps }) => <LoadEditor app={app} load={apps[app]?.load} rate={rate} />)}
        />
        <IconButton
          size="small"
          icon={FileChartLine}
          label={t.data.traffic.open}
          onClick={() => openTrafficImport(app)}
        />
        <input
          id={id}
          inputMode="decimal"
          autoComplete="off"
          title={text.help}
          aria-invalid={typed?.error !== undefined}
          aria-describedby={`${id}-unit ${id}-error`}
          className="ml-auto h-6 w-18 rounded-md border px-1.5 text-right font-semibold tabular-nums hover:border-line-strong aria-invalid:border-danger"
          value={typed?.text ?? String(rate)}
          onFocus={() => setTyped(typed ?? { text: String(rate), edited: false })}
          onChange={({ target }) => setTyped({ text: target.value, edited: true })}
          onBlur={commitTyped}
          onKeyDown={({ key, nativeEvent }) => {
            if (nativeEvent.isComposing) return;
            if (key === 'Enter') commitTyped();
            else if (key === 'Escape') setTyped(null);
          }}
        />
        <span id={`${id}-unit`} className="font-semibold">
          {isQueue ? text.messagesUnit : text.requestsUnit}
        </span>
      </div>
      <FieldError id={`${id}-error`} error={typed?.error} />
      <LoadSlider app={app} rate={rate} onHold={setHeld} />
      <ChipRow>
        {LOAD_SHAPES.map((shape) => (
          <ActionChip key={shape} text={text.presets[shape]} does={{ load: { app, ...loadPreset(shape, rate) } }} />
        ))}
      </ChipRow>
    </div>
  );
}
