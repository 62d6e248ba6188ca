import { Ban, Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PodStatus } from '../../engine/views/views';
import type { TermId } from '../../text/en/workshop-glossary';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { Meter } from './NodeCard';
import type { Detail } from './grid';

const STATUSES = ['starting', 'pending', 'terminating', 'crashing'] as const;

function Entry({ label, term, children }: { label: string; term?: TermId; children?: ReactNode }): ReactNode {
  return (
    <li data-term={term} className="flex items-center gap-1 whitespace-nowrap">
      {children}
      {label}
    </li>
  );
}

function Swatch({ status, system = false }: { status: PodStatus; system?: boolean }): ReactNode {
  const color = system ? 'var(--color-system)' : 'var(--color-app-0)';
  return <span data-status={status} className="pod relative h-3 w-3.5 animate-none! [--use:50%]" style={{ color }} />;
}

/** The height is fixed, because the graph's level of detail depends on the remaining space. */
export function Legend({ detail }: { detail: Detail }): ReactNode {
  const { legend: words, pod, node } = useText().stage.graph;
  const marksAccess = usePlayground((state) => Boolean(state.inspection?.allowedNodes));
  return (
    <ul
      aria-label={words.label}
      data-terms
      tabIndex={0}
      className="flex h-8 min-w-0 grow flex-wrap content-center-safe gap-x-3 overflow-hidden text-2xs text-muted @2xl:h-4"
    >
      {detail === 'pods' && (
        <>
          <Entry label={words.pod} term="request">
            <Swatch status="ready" />
          </Entry>
          {(marksAccess ? STATUSES.slice(0, 2) : STATUSES).map((status) => (
            <Entry key={status} label={pod.statuses[status]} term={status}>
              <Swatch status={status} />
            </Entry>
          ))}
          {!marksAccess && (
            <Entry label={words.system} term="system">
              {' '}
              <Swatch status="ready" system />{' '}
            </Entry>
          )}
        </>
      )}
      {detail === 'heat' ? (
        <>
          <Entry label={words.heat}>
            <span className="h-2.5 w-3.5 bg-accent/60" />
          </Entry>
          <Entry label={`${node.statuses.booting}, ${node.statuses.draining}`}>
            <span className="h-2.5 w-3.5 border border-warning" />
          </Entry>
          <Entry label={node.statuses.unneeded} term="unneeded">
            <span className="h-2.5 w-3.5 border-b border-muted" />
          </Entry>
          <Entry label={node.statuses.notReady}>
            <span className="h-1 w-3.5 bg-danger" />
          </Entry>
        </>
      ) : (
        !marksAccess && (
          <Entry label={words.meter}>
            <span className="w-6">
              <Meter requested={80} used={40} />
            </span>
          </Entry>
        )
      )}
      {marksAccess && (
        <Entry label={words.access}>
          <Check aria-hidden className="size-3 text-good-ink" />
          <Ban aria-hidden className="size-3 text-danger-ink" />
        </Entry>
      )}
    </ul>
  );
}
