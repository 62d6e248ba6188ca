import { clsx } from 'clsx';
import { Database } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatNumber, formatPercent } from '../../../text/format';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { Selectable } from '../Selectable';
import { Bar } from '../gauges/Face';
import type { Card } from '../layout/boxes';
import { PACE_MS } from '../pace';

const FULL = 0.95;

/** A database or another service outside the cluster. Its bar is the limit that it is nearest to. */
export function BackendCard({ card: { name, size } }: { card: Card }): ReactNode {
  const { backend: words, users } = useText().stage.graph;
  const { share, text } = usePaced(
    useDeep(({ view }) => {
      const backend = view?.backends.find((each) => each.name === name);
      const { busyPercent = null, connections = 0, maxConnections = null, served = 0 } = backend ?? {};
      const connected = maxConnections === null ? null : connections / Math.max(1, maxConnections);
      if (connected !== null && 100 * connected > (busyPercent ?? -1))
        return { share: connected, text: words.connections(Math.round(connections), maxConnections ?? 0) };
      if (busyPercent === null) return { share: null, text: `${formatNumber(served)} ${users.requests}` };
      return { share: Math.round(busyPercent) / 100, text: words.busy(formatPercent(busyPercent)) };
    }),
    PACE_MS,
  );
  const isFull = share !== null && share >= FULL;
  return (
    <Selectable
      target={{ kind: 'backend', name }}
      aria-label={words.label(name)}
      title={`${name}: ${text}`}
      className="loop-card flex size-full flex-col justify-evenly px-2"
    >
      <span className={clsx('flex items-center gap-1.5 font-semibold', size === 'line' ? 'text-xs' : 'text-base')}>
        <Database aria-hidden className={clsx('size-3.5 shrink-0', isFull && 'text-danger-ink')} />
        <span className="truncate">{name}</span>
      </span>
      <span
        className={clsx(
          size === 'line' ? 'sr-only' : 'truncate text-2xs tabular-nums',
          isFull ? 'font-semibold text-danger-ink' : 'text-muted',
        )}
      >
        {text}
      </span>
      {size !== 'line' && share !== null && (
        <span className={clsx('mb-1 flex', isFull && '[--grey-mark:var(--color-danger)]')}>
          <Bar value={share} />
        </span>
      )}
    </Selectable>
  );
}
