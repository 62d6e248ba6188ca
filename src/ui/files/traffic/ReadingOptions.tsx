import { useState, type ReactNode } from 'react';
import { TIME_ZONE_NAMES } from '../../../kube/time-zone';
import type { ImportNote } from '../../../scenario/read';
import {
  DATE_ORDERS,
  DECIMAL_MARKS,
  RATE_PERIODS,
  REPEATS,
  TIME_UNITS,
  type TrafficChoices,
} from '../../../scenario/traffic-csv/choices';
import type { TrafficReading } from '../../../scenario/traffic-csv/read-traffic';
import type { Knob } from '../../../text/knob';
import { Select } from '../../kit/inputs';
import { useFullText } from '../../state/full-text';

type Option = Exclude<keyof TrafficChoices, 'pairings'>;

interface ReadingOptionsProps {
  reading: Pick<TrafficReading, 'notes' | 'zones'>;
  /** False for numbers that do not count requests. */
  hasPeriod?: boolean;
  choices: TrafficChoices;
  onChange: (choices: TrafficChoices) => void;
}

const ANSWERS: Partial<Record<ImportNote['code'], Option>> = {
  'traffic-which-period': 'per',
  'traffic-which-repeats': 'repeats',
  'traffic-which-dates': 'dates',
  'traffic-which-decimal': 'decimal',
  'traffic-which-time-unit': 'timeUnit',
  'traffic-in-seconds': 'timeUnit',
  'traffic-which-zone': 'timeZone',
};

const labelled = <Value extends string>(
  values: readonly Value[],
  labels: Record<Value, string>,
): { value: string; label: string }[] => values.map((value) => ({ value, label: labels[value] }));

/** An option that a question concerns is shown beside it, even once answered. The others are collapsed. */
export function ReadingOptions({ reading, choices, hasPeriod = true, onChange }: ReadingOptionsProps): ReactNode {
  const { traffic: text } = useFullText().data;
  const zones = [...new Set([...reading.zones, 'UTC', ...TIME_ZONE_NAMES.filter((name) => name.includes('/'))])];
  const fields: [Option, Knob, { value: string; label: string }[]][] = [
    ['per', text.per, labelled(RATE_PERIODS, text.periods)],
    ['timeZone', text.timeZone, zones.map((name) => ({ value: name, label: name }))],
    ['dates', text.dates, labelled(DATE_ORDERS, text.dateOrders)],
    ['decimal', text.decimal, labelled(DECIMAL_MARKS, text.decimalMarks)],
    ['timeUnit', text.timeUnit, labelled(TIME_UNITS, text.timeUnits)],
    ['repeats', text.repeats, labelled(REPEATS, text.repeatsAre)],
  ];
  const [shown, setShown] = useState(() => fields.map(([option]) => option).filter((option) => choices[option]));
  const asked = reading.notes.flatMap(({ code }) => ANSWERS[code] ?? []);
  if (asked.some((option) => !shown.includes(option))) setShown([...new Set([...shown, ...asked])]);
  const isOpen = (option: Option): boolean =>
    reading.notes.some(({ code, severity }) => severity === 'refused' && ANSWERS[code] === option);
  const selects = (areShown: boolean): ReactNode[] =>
    fields
      .filter(([option]) => shown.includes(option) === areShown && (hasPeriod || option !== 'per'))
      .map(([option, knob, values]) => (
        <Select
          key={option}
          text={knob}
          options={[{ value: '', label: isOpen(option) ? text.choose : text.automatic }, ...values]}
          value={choices[option] ?? ''}
          onChange={(chosen) => onChange({ ...choices, [option]: chosen || undefined })}
        />
      ));
  return (
    <>
      <div className="grid gap-3 empty:hidden sm:grid-cols-2 md:grid-cols-3">{selects(true)}</div>
      <details>
        <summary className="text-muted">{text.reading}</summary>
        <div className="grid gap-3 pt-2 sm:grid-cols-2 md:grid-cols-3">{selects(false)}</div>
      </details>
    </>
  );
}
