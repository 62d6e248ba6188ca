import type { ReactNode } from 'react';
import { toFraction } from '../../../kube/schema/fields';
import { limitFields, nodeLimitsOf } from '../../../scenario/pool-size';
import { checkPool } from '../../../scenario/validate';
import { formatNumber } from '../../../text/format';
import { diffFields, isEmpty } from '../../kit/form/diff';
import { refused, type SubmitResult } from '../../kit/form/submit-result';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { editPool } from '../controls/edit';
import type { Pool } from '../controls/lookups';
import { MoreRow } from '../parts/layout';
import { SwitchKnob } from './knobs';
import { LabelKnob, TaintKnob } from './Marks';
import { parseCount, parsePercent } from './parse';
import { RangeKnob, TypedKnob, type Typed } from './typed';

const USUAL_MAX_NODES = 10;

export function PoolKnobs({ pool }: { pool: Pool }): ReactNode {
  const t = useFullText();
  const words = t.controls.pool;
  const { name, autoscaling } = pool;
  const sizes = usePlayground(({ view }) => {
    const byZone = view?.pools.find((other) => other.name === name)?.nodesByZone;
    return pool.zones.map((zone) => byZone?.get(zone) ?? 0).join();
  })
    .split(',')
    .map(Number);
  const largest = Math.max(...sizes);
  const limits = nodeLimitsOf(autoscaling ?? {});

  /** Without the initial size, which would resize the pool. */
  function set(fields: object): SubmitResult {
    const before = { ...pool, nodes: undefined, initialNodes: undefined };
    const checked = checkPool({ ...before, ...fields });
    if (!checked.ok) return refused(checked.problems, t);
    const patch = diffFields(before, checked.value);
    return { ok: true, changes: isEmpty(patch) ? [] : [{ pool: { name, ...patch } }] };
  }

  const bound = (key: 'minNodes' | 'maxNodes'): Typed & { label: string } => ({
    label: words[key].label,
    value: formatNumber(limits[key]),
    build: (typed) => set({ autoscaling: { ...autoscaling, ...limitFields({ ...limits, [key]: parseCount(typed) }) } }),
  });
  const range = t.inspector.knobs.nodes((limits.total ? words.totalMinNodes : words.minNodes).unit ?? '');
  return (
    <>
      <SwitchKnob
        text={words.autoscaling}
        on={autoscaling !== undefined}
        change={(on) => ({
          pool: {
            name,
            autoscaling: on ? { minNodes: Math.min(1, largest), maxNodes: Math.max(USUAL_MAX_NODES, largest) } : null,
          },
        })}
      />
      {autoscaling ? (
        <RangeKnob text={range} min={bound('minNodes')} max={bound('maxNodes')} />
      ) : (
        <TypedKnob
          text={{ ...range, help: words.resize.help }}
          value={sizes.every((size) => size === largest) ? formatNumber(largest) : sizes.join(' / ')}
          build={(typed) => set({ nodes: parseCount(typed) })}
        />
      )}
      {pool.spot && (
        <TypedKnob
          text={t.gke.preemptionRate}
          value={pool.preemptionRate === undefined ? '' : `${formatNumber(100 * toFraction(pool.preemptionRate))}%`}
          placeholder={t.controls.form.notSet}
          build={(typed) => set({ preemptionRate: typed === '' ? undefined : `${parsePercent(typed)}%` })}
        />
      )}
      <TaintKnob target={{ pool: name }} taints={pool.taints} />
      <LabelKnob target={{ pool: name }} labels={pool.labels} />
      <MoreRow label={t.inspector.more.pool} onClick={() => editPool(pool)} />
    </>
  );
}
