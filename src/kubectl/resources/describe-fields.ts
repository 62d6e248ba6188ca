import { isFields } from '../../kube/schema/plain-data';
import { compareText, indent } from '../printers';

const ACRONYMS = ['API', 'UID', 'URL'];

/** `apiVersion` becomes `API Version`. A key such as `app.kubernetes.io/name` stays as it is. */
function labelOf(key: string): string {
  if (/[^a-zA-Z-]/.test(key)) return key;
  return key
    .split(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?=-)|(?<=-)/)
    .map((word) => ACRONYMS.find((each) => each === word.toUpperCase()) ?? word.charAt(0).toUpperCase() + word.slice(1))
    .join(' ');
}

const describeValue = (value: unknown): string[] => (isFields(value) ? describeFields(value) : [String(value)]);

/** Lays plain data out as `kubectl describe` does for the kinds that it has no layout for. */
export function describeFields(fields: object): string[] {
  return Object.entries(fields)
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([key, value]: [string, unknown]) => {
      if (value === undefined || value === null) return [];
      if (typeof value !== 'object') return `${labelOf(key)}:\t${describeValue(value).join()}`;
      return [`${labelOf(key)}:`, ...indent([value].flat().flatMap(describeValue))];
    });
}
