import { ListOrdered } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding } from '../../../engine/history/decision';
import type { Inspection } from '../../../worker/protocol';
import { useShownControls } from '../../state/guide';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { findComputeClass } from '../controls/lookups';
import { ClassKnobs, Priorities } from '../knobs/ClassKnobs';
import { Section } from '../parts/layout';
import { LIST_PACE_MS, TargetList, type ListedTarget } from '../parts/lists';
import { Head, IconMark } from '../parts/Sheet';
import { isAboutClass } from '../why/feed-filter';
import { REFRESH_MS, Why } from '../why/Why';

/** What becomes of its Pending pods, or else what was last done for it. */
function ClassWhy({ name }: { name: string }): ReactNode {
  const latest = usePaced(
    ({ decisions, time }) => decisions.findLast((made) => made.time <= time && made.acted && isAboutClass(made, name)),
    REFRESH_MS,
  );
  function findings({ pending }: Inspection): Finding[] {
    const own = pending.filter((finding) => isAboutClass(finding, name));
    return own.length === 0 && latest ? [latest] : own;
  }
  return <Why findings={findings} events={[]} empty={useText().gke.classes.unused} />;
}

function Pools({ name }: { name: string }): ReactNode {
  const { shell, controls, inspector } = useText();
  const pools = usePaced(
    useDeep(({ view }) =>
      (view?.pools ?? [])
        .filter(({ standing }) => standing?.name === name)
        .map(({ name: pool, readyNodes, targetNodes }): ListedTarget => {
          return { kind: 'pool', name: pool, note: shell.details.outOf(readyNodes, targetNodes) };
        }),
    ),
    LIST_PACE_MS,
  );
  if (pools.length === 0) return null;
  return (
    <Section title={controls.panel.pools} aside={inspector.readyNodes}>
      <TargetList targets={pools} />
    </Section>
  );
}

export function ClassSheet({ name }: { name: string }): ReactNode {
  const { classes } = useText().gke;
  const isEditable = useShownControls()('cluster');
  const computeClass = usePlayground(({ config }) => config && findComputeClass(config, name));
  return (
    <>
      <Head mark={<IconMark icon={ListOrdered} />} title={name} about={classes.about}>
        {computeClass && <Priorities computeClass={computeClass} isEditable={isEditable} />}
        {computeClass && isEditable && <ClassKnobs computeClass={computeClass} />}
      </Head>
      <ClassWhy name={name} />
      <Pools name={name} />
    </>
  );
}
