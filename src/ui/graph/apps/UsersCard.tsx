import { clsx } from 'clsx';
import { Inbox, Users } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { checkChange } from '../../../scenario/validate';
import { formatNumber } from '../../../text/format';
import { act } from '../../state/commands';
import { useShownControls } from '../../state/guide';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { Handle, TypedFigure, useSetting } from '../Handle';
import { Selectable } from '../Selectable';
import { canOpen, type Card } from '../layout/boxes';
import { scriptedLoadsOf, shownRate, sliderEnd } from '../load-rate';
import { textWidthOf } from '../text-width';
import { USERS_PACE } from '../pace';

const STEPS = 100;
/** Keeps the handle off the end, so that it can always go higher. */
const MARGIN = 1.1;

export function UsersCard({ card: { name: app, size, width } }: { card: Card }): ReactNode {
  const words = useText().stage.graph.users;
  const rate = usePaced((state) => shownRate(state, app), USERS_PACE);
  const isQueue = usePlayground(({ config }) => config?.apps[app]?.queue === true);
  const peak = usePlayground(({ scenario }) => scriptedLoadsOf(scenario).get(app) ?? 0);
  const isOpen = useShownControls()('load');
  const setting = useSetting(rate, (to) => act([{ load: { app, to } }]));
  const end = sliderEnd(MARGIN * Math.max(peak, rate), peak > 0 && peak < 20 ? 10 : 100);
  const [Icon, title, unit] = isQueue ? [Inbox, words.queue, words.messages] : [Users, words.title, words.requests];
  const text = formatNumber(setting.value);
  const share = { '--share': `${(100 * setting.value) / end}%` } as CSSProperties;
  const isLarge = size === 'roomy' && text.length * 17 < width - 48;
  const roomForFigure = width - (width < 110 ? 16 : 24) - textWidthOf(unit, 6.5) - 4;
  const isMedium = canOpen(size) && text.length * 10.5 <= roomForFigure;
  const figureLook = clsx('font-bold', isLarge ? 'text-[1.75rem]/8' : isMedium && 'text-lg/6');
  const icon = <Icon aria-hidden className="size-4 shrink-0" />;
  return (
    <Selectable
      target={{ kind: 'users', name: app }}
      aria-label={words.label(title, app)}
      className={clsx(
        'loop-card flex size-full flex-col',
        width < 110 ? 'px-2' : 'px-3',
        size === 'line' ? 'justify-center' : size === 'roomy' ? 'justify-between py-2' : 'justify-between py-1.5',
      )}
    >
      {canOpen(size) && (
        <span className="flex items-center gap-1.5 text-base font-semibold whitespace-nowrap">
          {icon}
          {title}
        </span>
      )}
      <span className="flex items-center gap-1 whitespace-nowrap">
        {!canOpen(size) && width >= 104 && icon}
        <span className="flex min-w-0 items-baseline gap-1">
          {isOpen ? (
            <TypedFigure
              setting={setting}
              text={text}
              label={words.typed(app, unit)}
              error={words.notARate}
              accepts={(to) => checkChange({ load: { app, to } }).ok}
              className={figureLook}
            />
          ) : (
            <span className={clsx('tabular-nums', figureLook)}>{text}</span>
          )}
          <span className={text.length * 7.5 <= roomForFigure ? 'truncate text-xs text-muted' : 'sr-only'}>{unit}</span>
        </span>
      </span>
      {size !== 'line' &&
        (isOpen ? (
          <Handle
            setting={setting}
            min={0}
            max={end}
            step={end / STEPS}
            label={words.handle(app)}
            valueText={`${text} ${unit}`}
            effect={words.effect(formatNumber(rate), text, unit)}
            className="loop-load"
            style={share}
          />
        ) : (
          <span className="loop-load-bar" style={share} />
        ))}
      {size === 'roomy' && <span className="h-4 truncate text-xs text-muted">{isOpen && words.hint}</span>}
    </Selectable>
  );
}
