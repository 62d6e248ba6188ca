import { useCallback, type ReactNode } from 'react';
import type { PodView } from '../../../engine/views/views';
import type { PodDisk } from '../../../engine/volumes/report';
import { useAnswer, type Question } from '../../state/hooks/use-answer';
import { useSteady } from '../../state/hooks/use-steady';
import { useFullText } from '../../state/full-text';
import { Section } from './layout';
import { LIST_PACE_MS } from './lists';

export function PodVolumes({ pod }: { pod: PodView }): ReactNode {
  const { details } = useFullText().volumes;
  const { name } = pod;
  const question = useCallback<Question<PodDisk[]>>((engine) => engine.disksOf(name), [name]);
  const disks = useAnswer(question, useSteady(pod, LIST_PACE_MS)) ?? [];
  if (disks.length === 0) return null;
  return (
    <Section title={details.title}>
      <ul className="flex flex-col gap-1.5">
        {disks.map(({ claim, className, size, scope, places, assumed }, index) => (
          <li key={index}>
            <p className="flex items-baseline justify-between gap-4 font-medium">
              <span className="min-w-0 wrap-anywhere">{claim}</span>
              <span className="text-right">{places ? places.join(', ') || details.anywhere : details.unbound}</span>
            </p>
            <p className="text-xs text-muted">
              {[
                details.scopes[scope],
                ...(assumed === 'claim' ? [] : [size, className]),
                assumed && details.assumed[assumed],
              ]
                .filter(Boolean)
                .join(' · ')}
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}
