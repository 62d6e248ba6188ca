import { Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Scalable } from '../../../kube/manifests';
import { DEFAULT_REQUEST_METRIC, measureScript, METRIC_SERVERS, promQlFor } from '../../../kubectl/measure-commands';
import { METRICS } from '../../../scenario/measured/metrics';
import { Button } from '../../kit/Button';
import { copyText } from '../../kit/clipboard';
import { Labelled, Select, TextInput } from '../../kit/inputs';
import { Section } from '../parts';
import { useFitText } from './text';

export function Queries({ workloads }: { workloads: Scalable[] }): ReactNode {
  const { queries: t, metrics } = useFitText();
  const [form, setForm] = useState({
    server: 'prometheus',
    shown: 'script',
    requestMetric: DEFAULT_REQUEST_METRIC,
    cluster: '',
  });
  const [copy, setCopy] = useState<{ text: string; worked: boolean }>();
  if (workloads.length === 0) return <Section title={t.title}>{t.noWorkloads}</Section>;
  const server = METRIC_SERVERS.find((each) => each === form.server) ?? 'prometheus';
  const options = {
    server,
    requestMetric: form.requestMetric.trim() || DEFAULT_REQUEST_METRIC,
    cluster: server === 'google' ? form.cluster.trim() : '',
  };
  const metric = METRICS.find((each) => each === form.shown);
  const text = metric ? promQlFor(metric, workloads, options) : measureScript(workloads, options);
  const field = (name: 'requestMetric' | 'cluster'): ReactNode => (
    <Labelled text={t[name]}>
      {(control) => (
        <TextInput
          {...control}
          value={form[name]}
          onChange={({ target }) => setForm({ ...form, [name]: target.value })}
        />
      )}
    </Labelled>
  );
  return (
    <Section title={t.title}>
      <p className="text-muted">
        {t.help(workloads.length)} {t.needs[server]}
      </p>
      <div className="grid gap-3 sm:grid-cols-2">
        <Select
          text={t.server}
          options={METRIC_SERVERS.map((value) => ({ value, label: t.servers[value] }))}
          value={server}
          onChange={(chosen) => setForm({ ...form, server: chosen })}
        />
        <Select
          text={t.shown}
          options={[
            { value: 'script', label: t.script },
            ...METRICS.map((value) => ({ value, label: t.promQl(metrics[value]) })),
          ]}
          value={form.shown}
          onChange={(shown) => setForm({ ...form, shown })}
        />
        {field('requestMetric')}
        {server === 'google' && field('cluster')}
      </div>
      <textarea
        readOnly
        wrap="off"
        aria-label={metric ? t.promQl(metrics[metric]) : t.script}
        className="h-40 rounded-xl border bg-canvas p-3 font-mono text-xs"
        value={text}
      />
      <div className="flex items-center gap-3">
        <Button icon={Copy} onClick={() => void copyText(text).then((worked) => setCopy({ text, worked }))}>
          {t.copy}
        </Button>
        <span role="status" className="text-muted">
          {copy?.text === text && (copy.worked ? t.copied : t.notCopied)}
        </span>
      </div>
    </Section>
  );
}
