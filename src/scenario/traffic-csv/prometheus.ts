import { LIMITS } from '../../kube/schema/limits';
import { fieldsAt, isFields } from '../../kube/schema/plain-data';
import type { TrafficChoices } from './choices';
import { MOST_SERIES, withUniqueNames, type Column, type Table } from './columns';
import { LONGEST_CELL, Refusal } from './notes';
import { startAtUnixTime } from './times';

// The answer of Prometheus' /api/v1/query_range: whole, or the `data`, the `result` or one series that jq took from it.

type Sample = [unixSeconds: number, value: string | number];

interface Series {
  labels: [name: string, value: string][];
  samples: Sample[];
}

const MARK = /"resultType"\s*:\s*"|"errorType"\s*:\s*"|"values"\s*:\s*\[\s*\[\s*\d{10}/;
/** After whatever a terminal or a chat put before it. */
const JSON_START = /^[ \t]*(?:\{\s*"|\[\s*\{)/m;

export function isPrometheusAnswer(text: string): boolean {
  const start = text.slice(0, 20_000);
  return MARK.test(start) && JSON_START.test(start) && !/\bapiVersion"?:/.test(start);
}

function refuse(cause: 'syntax' | 'error' | 'instant' | 'empty' | 'samples', found = ''): never {
  throw new Refusal({ code: 'traffic-prometheus', values: { cause, found: found.slice(0, LONGEST_CELL) } });
}

function parseAnswer(text: string): unknown {
  const end = Math.max(
    text.lastIndexOf('}'),
    /[}\s]\]\s*(?:`{3}\s*)?$/.test(text.slice(-200)) ? text.lastIndexOf(']') : 0,
  );
  try {
    return JSON.parse(text.slice(text.search(JSON_START), end + 1));
  } catch (error) {
    return refuse('syntax', error instanceof Error ? error.message : '');
  }
}

const isSample = (raw: unknown): raw is Sample =>
  Array.isArray(raw) &&
  raw[0] > 1e9 &&
  raw[0] < 4e9 &&
  typeof raw[0] === 'number' &&
  /^(?:string|number)$/.test(typeof raw[1]);

function seriesOf(raw: unknown): Series {
  const { metric, values, value } = fieldsAt(raw);
  if (value !== undefined) refuse('instant');
  if (!Array.isArray(values) || !values.every(isSample)) return refuse('samples');
  if (values.length > LIMITS.listItems)
    throw new Refusal({ code: 'traffic-too-long', values: { most: LIMITS.listItems } });
  const labels = Object.entries(fieldsAt(metric)).flatMap(([name, text]): Series['labels'] =>
    typeof text === 'string' ? [[name, text]] : [],
  );
  return { labels, samples: values };
}

function resultOf(answer: unknown): unknown[] {
  if (Array.isArray(answer)) return answer;
  const { status, error, data = answer } = fieldsAt(answer);
  if (status === 'error') refuse('error', typeof error === 'string' ? error : '');
  const { resultType = 'matrix', result = [data] } = isFields(data) ? data : {};
  return resultType === 'matrix' && Array.isArray(result) ? result : refuse('instant');
}

/** As PromQL writes it: `http_requests_total{app="web"}`. */
function nameOf(labels: Series['labels']): string {
  const metric = labels.find(([name]) => name === '__name__')?.[1] ?? '';
  const matchers = labels.filter(([name]) => name !== '__name__').map(([name, value]) => `${name}="${value}"`);
  return (metric + (matchers.length > 0 ? `{${matchers.join(',')}}` : '')).slice(0, 5 * LONGEST_CELL) || 'value';
}

export function readPrometheus(text: string, choices: TrafficChoices): Table {
  const result = resultOf(parseAnswer(text));
  if (result.length > MOST_SERIES) throw new Refusal({ code: 'traffic-too-wide', values: { most: MOST_SERIES } });
  const series = result.map(seriesOf).filter(({ samples }) => samples.length > 0);
  if (series.length === 0) refuse('empty');
  const first = series.reduce((least, { samples }) => samples.reduce((a, [b]) => Math.min(a, b), least), Infinity);
  const columns = series.map(({ labels, samples }): Column => {
    const name = nameOf(labels);
    const cells: Column['cells'] = () =>
      samples.map(([time, value]) => ({
        at: time - first,
        line: null,
        text: String(value).replace(/^[+-]?Inf$/, 'NaN'),
      }));
    return { name, heading: name, captions: [name], titles: [], separator: ',', cells };
  });
  return { columns: withUniqueNames(columns), start: startAtUnixTime(first, choices), first };
}
