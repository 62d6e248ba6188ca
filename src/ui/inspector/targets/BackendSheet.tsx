import { Database, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { isScalable, qualifiedName } from '../../../kube/manifests';
import { formatLatency, formatPercent } from '../../../text/format';
import { Button } from '../../kit/Button';
import { actOn } from '../../kit/overlays/announce-actions';
import { select } from '../../state/commands';
import { backendRemoval, callersOf } from '../controls/backend-changes';
import { checkedChange } from '../../kit/form/submit-result';
import { useShownControls } from '../../state/guide';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { useCallsText } from '../controls/use-calls-text';
import { useDeclared } from '../controls/use-declared';
import { AddCall } from '../knobs/AppKnobs';
import { SpecKnob } from '../knobs/SpecKnob';
import { CallList } from '../parts/CallList';
import { Facts, Hint, Section } from '../parts/layout';
import { LIST_PACE_MS, TargetLink } from '../parts/lists';
import { Head, IconMark } from '../parts/Sheet';
import { Answer } from '../why/Answer';

function BackendKnob({ name, field }: { name: string; field: 'maxRps' | 'maxConnections' | 'latency' }): ReactNode {
  const t = useFullText();
  const { backend: text, noLimit } = useCallsText();
  const value = usePlayground(({ config }) => config?.backends[name]?.[field]);
  const isTime = field === 'latency';
  return (
    <SpecKnob
      text={text[field]}
      value={value}
      placeholder={isTime ? '0s' : noLimit}
      isTime={isTime}
      build={(typed) => checkedChange('backend', { name, [field]: typed }, t)}
    />
  );
}

/** A backend decides nothing, so its Why is that of the apps whose bottleneck it is. */
function HeldBack({ name, isCalled }: { name: string; isCalled: boolean }): ReactNode {
  const t = useFullText();
  const { calls: words } = t.world;
  const { backend: text } = useCallsText();
  const workloads = usePaced(({ view }) => view?.workloads, LIST_PACE_MS) ?? [];
  const held = workloads.flatMap(({ app, bottleneck }) => (bottleneck?.name === name ? { app, ...bottleneck } : []));
  return (
    <Answer>
      <Section>{held.length === 0 && <Hint>{isCalled ? text.holdsNobody(name) : text.uncalled(name)}</Hint>}</Section>
      {held.map(({ app, limit, retryStorm, morePodsHelp }) => (
        <Section key={app} title={words.failsWith(app, name)}>
          <p>{words.bottleneck(words.limits[limit](name))}</p>
          {retryStorm && <p>{words.storm(name)}</p>}
          {!morePodsHelp && <p>{words[limit === 'maxConnections' ? 'podsHarm' : 'podsCannotHelp'](app)}</p>}
          <p className="text-muted">
            {text.whyOf} <TargetLink kind="workload" name={app} />
          </p>
        </Section>
      ))}
    </Answer>
  );
}

function Figures({ name }: { name: string }): ReactNode {
  const { shell, inspector } = useFullText();
  const { backend: text } = useCallsText();
  const live = usePaced(({ view }) => view?.backends.find((each) => each.name === name), LIST_PACE_MS);
  if (!live) return null;
  const { load, served, busyPercent, connections, maxConnections, latencyMs } = live;
  return (
    <Section title={inspector.now}>
      <Facts
        facts={[
          [shell.details.served, shell.details.rateOutOf(served, load)],
          [text.busy, busyPercent !== null && formatPercent(busyPercent)],
          [text.connections, maxConnections === null ? connections : shell.details.outOf(connections, maxConnections)],
          [shell.details.latency, load > 0 && formatLatency(latencyMs)],
        ]}
      />
    </Section>
  );
}

export function BackendSheet({ name }: { name: string }): ReactNode {
  const { backend: text } = useCallsText();
  const shows = useShownControls();
  const { apps, manifests } = useDeclared();
  const exists = usePlayground(({ config }) => Object.hasOwn(config?.backends ?? {}, name));
  const { actions } = useFullText().world;
  const callers = callersOf(name, apps);
  const others = manifests
    .filter(isScalable)
    .map(({ metadata }) => qualifiedName(metadata))
    .filter((app) => !callers.includes(app));
  function remove(): void {
    actOn(undefined, backendRemoval(name, apps), actions.delete(actions.backendKind, name));
    select(null);
  }
  return (
    <>
      <Head mark={<IconMark icon={Database} />} title={name} about={text.about}>
        {!exists && <Hint>{text.absent}</Hint>}
        {exists && shows() && (
          <>
            <BackendKnob name={name} field="maxRps" />
            <BackendKnob name={name} field="maxConnections" />
            <BackendKnob name={name} field="latency" />
            <AddCall label={text.addCaller} calls={new Map(others.map((from) => [from, { from, to: name }]))} />
            <Button size="small" icon={Trash2} className="mt-1 self-start max-lg:h-11" onClick={remove}>
              {callers.length > 0 ? text.removeWithCalls : text.remove}
            </Button>
          </>
        )}
      </Head>
      {exists && <HeldBack name={name} isCalled={callers.length > 0} />}
      <Figures name={name} />
      {callers.length > 0 && (
        <Section title={text.callers}>
          <CallList calls={callers.map((from) => ({ from, to: name }))} />
        </Section>
      )}
    </>
  );
}
