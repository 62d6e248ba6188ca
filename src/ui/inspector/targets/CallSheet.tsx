import { ArrowRightLeft, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AppSpec } from '../../../scenario/app-spec';
import { formatLatency, formatNumber } from '../../../text/format';
import { Button } from '../../kit/Button';
import { withValue } from '../../kit/form/draft';
import { checkedChange } from '../../kit/form/submit-result';
import { act, select } from '../../state/commands';
import { useShownControls } from '../../state/guide';
import { usePlayground } from '../../state/store';
import { endsOfCall } from '../../state/targets';
import { useFullText } from '../../state/full-text';
import { useCallsText } from '../controls/use-calls-text';
import { useDeclared } from '../controls/use-declared';
import { SwitchKnob } from '../knobs/knobs';
import { SpecKnob } from '../knobs/SpecKnob';
import { useFlows } from '../parts/CallList';
import { Facts, Hint, Section } from '../parts/layout';
import { TargetLink } from '../parts/lists';
import { Head, IconMark } from '../parts/Sheet';
import { Why } from '../why/Why';

interface CallKnobsProps {
  from: string;
  calls: NonNullable<AppSpec['calls']>;
  index: number;
  isBackend: boolean;
}

function CallKnobs({ from, calls, index, isBackend }: CallKnobsProps): ReactNode {
  const t = useFullText();
  const { call: text } = useCallsText();
  const call = calls[index];
  if (!call) return null;
  const knob = (field: 'perRequest' | 'retries' | 'timeout' | 'connections', placeholder: string): ReactNode => (
    <SpecKnob
      text={text[field]}
      value={call[field]}
      placeholder={placeholder}
      isTime={field === 'timeout'}
      build={(value) =>
        checkedChange('app', { name: from, calls: withValue(calls, [index, field], value ?? undefined) }, t)
      }
    />
  );
  function remove(): void {
    act([{ app: { name: from, calls: calls.length > 1 ? calls.toSpliced(index, 1) : null } }]);
    select({ kind: 'workload', name: from });
  }
  return (
    <>
      {knob('perRequest', '1')}
      {knob('retries', '0')}
      {knob('timeout', t.controls.form.none)}
      {isBackend && knob('connections', '0')}
      <SwitchKnob
        text={text.optional}
        on={call.optional === true}
        change={(optional) => ({ app: { name: from, calls: calls.with(index, { ...call, optional }) } })}
      />
      <Button size="small" icon={Trash2} className="mt-1 self-start max-lg:h-11" onClick={remove}>
        {text.remove}
      </Button>
    </>
  );
}

function Figures({ from, to, isBackend }: { from: string; to: string; isBackend: boolean }): ReactNode {
  const t = useFullText();
  const { call: text } = useCallsText();
  const flows = useFlows().filter((flow) => flow.from === from && flow.to === to);
  const total = (figure: 'rate' | 'retries' | 'failed'): string =>
    `${formatNumber(flows.reduce((sum, flow) => sum + flow[figure], 0))} ${t.controls.load.requestsUnit}`;
  if (flows.length === 0) return null;
  return (
    <Section title={t.inspector.now}>
      <Facts
        facts={[
          [text.attempts, total('rate')],
          [text.retried, total('retries')],
          [text.failed, total('failed')],
          [t.shell.details.latency, formatLatency(Math.max(...flows.map(({ latencyMs }) => latencyMs)))],
          [text.caller, <TargetLink key="from" kind="workload" name={from} />],
          [text.callee, <TargetLink key="to" kind={isBackend ? 'backend' : 'workload'} name={to} />],
        ]}
      />
    </Section>
  );
}

export function CallSheet({ name }: { name: string }): ReactNode {
  const { from, to } = endsOfCall({ kind: 'call', name });
  const { call: text } = useCallsText();
  const shows = useShownControls();
  const { calls = [] } = useDeclared().apps[from] ?? {};
  const isBackend = usePlayground(({ config }) => Object.hasOwn(config?.backends ?? {}, to));
  // An app may list the same callee twice, with different settings.
  const indexes = calls.flatMap((call, index) => (call.to === to ? index : []));
  return (
    <>
      <Head mark={<IconMark icon={ArrowRightLeft} />} title={`${from} → ${to}`} about={text.about(from, to)}>
        {indexes.length === 0 && <Hint>{text.absent}</Hint>}
        {shows('calls') && indexes.map((index) => <CallKnobs key={index} {...{ from, calls, index, isBackend }} />)}
      </Head>
      <Why findings={({ findings }) => findings.filter(({ evidence }) => evidence.kind === 'world.app')} events={[]} />
      <Figures from={from} to={to} isBackend={isBackend} />
    </>
  );
}
