import { Boxes } from 'lucide-react';
import type { ReactNode } from 'react';
import { RULE_SETS } from '../../../gke/rules';
import { deferred, onDemand } from '../../kit/on-demand';
import { useShownControls } from '../../state/guide';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { classNamesIn } from '../controls/lookups';
import { useDeclared } from '../controls/use-declared';
import { ModeKnob, ProfileKnob, ProvisioningKnob } from '../knobs/ClusterKnobs';
import { ChoiceKnob } from '../knobs/knobs';
import { Fold, Hint, Section } from '../parts/layout';
import { LIST_PACE_MS, TargetList, type ListedTarget } from '../parts/lists';
import { Head, IconMark } from '../parts/Sheet';
import { Answer } from '../why/Answer';

const Latest = deferred(async () => (await import('../why/Latest')).Latest);
const LimitsInUse = deferred(async () => (await import('../knobs/ClusterRows')).LimitsInUse);
const LessonKnobs = onDemand(async () => (await import('../knobs/LessonKnobs')).LessonKnobs);
const ClusterRows = onDemand(async () => (await import('../knobs/ClusterRows')).ClusterRows);

function Knobs(): ReactNode {
  const t = useText();
  const settings = usePlayground(({ config }) => config?.settings);
  if (!settings) return null;
  return (
    <>
      <ModeKnob settings={settings} />
      <ProvisioningKnob settings={settings} />
      <ProfileKnob settings={settings} />
      <ChoiceKnob
        text={t.controls.cluster.rules}
        value={settings.rules}
        options={RULE_SETS}
        change={(rules) => ({ cluster: { rules } })}
      />
      <Fold label={t.inspector.more.settings}>
        <ClusterRows settings={settings} />
      </Fold>
    </>
  );
}

function Contents(): ReactNode {
  const t = useText();
  const { panel } = t.controls;
  const { apps, pools } = usePaced(
    useDeep(({ view }) => ({
      apps: view?.workloads.map(({ app, readyPods, replicas }): ListedTarget => ({
        kind: 'workload',
        name: app,
        app,
        note: t.shell.details.outOf(readyPods, replicas),
      })),
      pools: view?.pools.map(({ name, readyNodes, targetNodes }): ListedTarget => ({
        kind: 'pool',
        name,
        note: t.shell.details.outOf(readyNodes, targetNodes),
      })),
    })),
    LIST_PACE_MS,
  );
  const classes = classNamesIn(useDeclared()).map((name): ListedTarget => ({ kind: 'class', name, note: '' }));
  if (!apps || !pools) return null;
  return (
    <>
      <Section title={panel.workloads} aside={apps.length > 0 && t.inspector.readyPods}>
        {apps.length > 0 ? <TargetList targets={apps} /> : <Hint>{panel.noWorkloads}</Hint>}
      </Section>
      {classes.length > 0 && (
        <Section title={t.gke.classes.title}>
          <TargetList targets={classes} />
        </Section>
      )}
      <Section title={panel.pools} aside={pools.length > 0 && t.inspector.readyNodes}>
        {pools.length > 0 ? <TargetList targets={pools} /> : <Hint>{panel.noPools}</Hint>}
      </Section>
    </>
  );
}

/** The cluster's settings, or in a lesson all the knobs that it allows. */
export function ClusterHead(): ReactNode {
  const t = useText();
  const isFree = useShownControls()();
  return (
    <Head
      mark={<IconMark icon={Boxes} />}
      title={t.controls.cluster.name}
      about={isFree ? t.inspector.about.cluster : undefined}
    >
      {isFree ? <Knobs /> : <LessonKnobs />}
    </Head>
  );
}

/** With nothing selected. */
export function Overview(): ReactNode {
  const hasLimits = usePlayground(({ config }) => Object.keys(config?.settings.resourceLimits ?? {}).length > 0);
  return (
    <>
      <ClusterHead />
      {hasLimits && <LimitsInUse />}
      <Answer>
        <Latest />
      </Answer>
      <Contents />
    </>
  );
}
