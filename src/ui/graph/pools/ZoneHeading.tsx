import { clsx } from 'clsx';
import { HardDrive, TriangleAlert } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { appColor } from '../../state/app-colors';
import { select } from '../../state/commands';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground, type PlaygroundState } from '../../state/store';
import { isSameTarget, targetAttributes } from '../../state/targets';
import { useText } from '../../state/text';
import { endingOf } from './outline';

const MOST_DISK_CHIPS = 2;

export const isZoneLost = ({ config }: PlaygroundState, zone: string): boolean =>
  config?.faults.some((fault) => fault.kind === 'loseZone' && fault.zone === zone) ?? false;

function Disks({ zone, withText }: { zone: string; withText: boolean }): ReactNode {
  const words = useText().stage.pools.zone;
  const colors = usePlayground((state) => state.appColors);
  const groups = usePaced(useDeep(({ view }) => view?.disks.filter((disks) => disks.zone === zone) ?? []));
  const total = groups.reduce((sum, { count }) => sum + count, 0);
  const chips = groups.length > (withText ? MOST_DISK_CHIPS : 1) ? [{ app: null, count: total, claim: '' }] : groups;
  return chips.map(({ app, count, claim }) => (
    <span
      key={app}
      data-disk={claim}
      title={`${count === 1 ? claim : words.disks(count)}\n${words.diskHelp(zone)}`}
      className={clsx(
        'flex min-w-0 items-center gap-1 text-2xs font-normal',
        withText && 'rounded-full border bg-surface px-1.5',
      )}
    >
      <HardDrive
        aria-hidden
        className="size-3 shrink-0"
        style={app === null ? undefined : { color: appColor(colors, app) }}
      />
      <span className={withText ? 'truncate' : 'sr-only'}>{count === 1 ? claim : words.disks(count)}</span>
    </span>
  ));
}

/** A zone's name, whether it is lost, and its disks. On a phone it heads a row in each pool. */
export function ZoneHeading({ zone, phone, style }: { zone: string; phone: boolean; style: CSSProperties }): ReactNode {
  const words = useText().stage.pools.zone;
  const target = { kind: 'zone', name: zone } as const;
  const selected = usePlayground((state) => isSameTarget(state.target, target));
  const lost = usePlayground((state) => isZoneLost(state, zone));
  return (
    <button
      type="button"
      tabIndex={-1}
      {...targetAttributes(target)}
      title={zone}
      aria-pressed={selected}
      data-lost={lost || undefined}
      className={clsx(
        'absolute flex items-center rounded-md text-xs font-medium whitespace-nowrap hover:bg-line/50 aria-pressed:bg-accent-soft aria-pressed:text-accent-ink',
        phone ? 'flex-wrap content-center gap-x-1 pl-1.5' : 'gap-2 px-2.5',
        lost ? 'text-danger-ink' : 'text-muted',
      )}
      style={style}
      onClick={() => select(target)}
    >
      {words.name(endingOf(zone))}
      {lost && (
        <span className="flex items-center gap-1 font-semibold">
          {!phone && <TriangleAlert aria-hidden className="size-3" />}
          <span className={phone ? 'sr-only' : undefined}>{words.lost}</span>
        </span>
      )}
      <Disks zone={zone} withText={!phone} />
    </button>
  );
}
