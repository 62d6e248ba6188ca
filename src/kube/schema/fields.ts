import { parseDuration, toSeconds, type Duration } from '../duration';
import { parseMilli, toMilli, type Quantity } from '../quantity';
import { TAINT_EFFECTS } from '../taints';
import { findTimeZone } from '../time-zone';
import { expecting } from './issues';
import { LIMITS, type LimitName } from './limits';
import { broken, malformed, overLimit, show, unknownValue, type Expected } from './problem';
import { ruled } from './rules';
import { z } from './zod';

const LARGEST_INT32 = 2_147_483_647;
/** Kubernetes holds a quantity in 64 bits. */
const LARGEST_QUANTITY = 9_223_372_036_854_775_807n;

const textOrNumber = (expected: Expected): z.ZodType<string | number> =>
  z.union([z.string(), z.number()], expecting(expected));

export function textMatching(isValid: (text: string) => boolean, expected: Expected): z.ZodString {
  return ruled(z.string(), (text, report) => {
    if (!isValid(text)) report(malformed(text, expected));
  });
}

/** Like an enum, for lists that are data. */
export function oneOf(choices: readonly string[]): z.ZodString {
  return ruled(z.string(), (text, report) => {
    if (!choices.includes(text)) report(unknownValue(text, choices));
  }).meta({ enum: [...choices] });
}

function limited(schema: z.ZodNumber, limit: LimitName): z.ZodNumber {
  return ruled(schema, (value, report) => {
    if (value > LIMITS[limit]) report(overLimit(limit));
  });
}

/** `5 min` gives `5m`, and `90` in quotes `90s`. */
function durationSuggestions(typed: Duration): string[] {
  const tight = String(typed).slice(0, 40).toLowerCase().replaceAll(' ', '');
  const guess = tight.replace(/(?<=\d)(?!ms)([smhd])[a-z]+/g, '$1').replace(/\d$/, '$&s');
  return parseDuration(guess) === null ? [] : [guess];
}

export const durationField: z.ZodType<Duration> = ruled(textOrNumber('duration'), (value, report) => {
  const seconds = parseDuration(value);
  if (seconds === null) report(malformed(value, 'duration', durationSuggestions(value)));
  else if (seconds > LIMITS.seconds) report(overLimit('seconds'));
});

/** The simulation's clock moves in whole seconds. */
export const wholeSecondsField = ruled(durationField, (value, report) => {
  if (!Number.isInteger(toSeconds(value))) report(malformed(value, 'wholeSeconds'));
});

export const periodField = ruled(wholeSecondsField, (value, report) => {
  if (toSeconds(value) === 0) report(broken('positive'));
});

/** `1GB` gives `1G` and `1Gi`, and `1,5 gi` gives `1.5Gi`. */
function quantitySuggestions(typed: Quantity): string[] {
  const tight = String(typed).slice(0, 40).replaceAll(' ', '').replace(',', '.');
  const [, amount, prefix, binary] = /^([\d.]+)([kmgtp])(i?)b?$/i.exec(tight) ?? [];
  const upper = prefix?.toUpperCase();
  const suffixes = binary ? [`${upper}i`] : [upper === 'K' ? 'k' : upper, `${upper}i`];
  const guesses = parseMilli(tight) === null ? suffixes.map((suffix) => `${amount}${suffix}`) : [tight];
  return guesses.filter((guess) => parseMilli(guess) !== null);
}

export const quantityField: z.ZodType<Quantity> = ruled(textOrNumber('quantity'), (value, report) => {
  const milli = parseMilli(value);
  if (milli === null) report(malformed(value, 'quantity', quantitySuggestions(value)));
  else if (milli < 0n) report(broken('notNegative'));
  else if (milli / 1000n > LARGEST_QUANTITY) {
    report({ code: 'too-large', values: { found: show(value), max: Number(LARGEST_QUANTITY) } });
  }
});

export const positiveQuantityField = ruled(quantityField, (value, report) => {
  if (toMilli(value) === 0) report(broken('positive'));
});

export function toFraction(share: string | number): number {
  return typeof share === 'number' ? share : Number.parseFloat(share) / 100;
}

/** `5%`, or a fraction such as 0.05. */
export const shareField = ruled(textOrNumber('share'), (value, report) => {
  const isWellFormed = typeof value === 'number' || /^\d{1,3}(\.\d+)?%$/.test(value);
  if (!isWellFormed || toFraction(value) < 0 || toFraction(value) > 1) report(malformed(value, 'share'));
});

const isShortName = (text: string): boolean => /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(text);
const isName = (text: string): boolean =>
  text.length <= 253 && text.split('.').every((part) => /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(part));
const isLabelText = (text: string): boolean => /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/.test(text);

/** `rest` or `prefix/rest`. */
function isPrefixed(text: string, isPrefix: (prefix: string) => boolean, isRest: (rest: string) => boolean): boolean {
  const slash = text.indexOf('/');
  return (slash < 0 || isPrefix(text.slice(0, slash))) && isRest(text.slice(slash + 1));
}

export const isLabelKey = (text: string): boolean => isPrefixed(text, isName, isLabelText);

export const textField = z.string().min(1);
/** An object's name: a DNS subdomain. */
export const nameField = textMatching(isName, 'name');
/** The name of a namespace, container, pool or zone: a DNS label. */
export const shortNameField = textMatching(isShortName, 'shortName');
/** `web` or `shop/web`. */
export const qualifiedNameField = textMatching((text) => isPrefixed(text, isShortName, isName), 'qualifiedName');
/** An app or pod. The default namespace is left out, so that each has one spelling. */
export const appNameField = qualifiedNameField.overwrite((name) => name.replace(/^default\//, ''));

export const timeZoneField = textMatching((text) => findTimeZone(text) !== null, 'timeZone');

export const labelKeyField = textMatching(isLabelKey, 'labelKey');
export const labelValueField = textMatching((text) => text === '' || isLabelText(text), 'labelValue');

/** Outside manifests, `spot: true` and `tier: 1` need no quotes. */
export function unquoted(field: z.ZodString): z.ZodType<string> {
  return z.preprocess((raw) => (typeof raw === 'number' || typeof raw === 'boolean' ? String(raw) : raw), field);
}

/** To Kubernetes an empty string is an absent one. */
export function blankable<T>(field: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> {
  return z.preprocess((raw) => (raw === '' ? undefined : raw), field.optional()).optional();
}

const YAML_1_1_BOOLEAN = /^(?:(yes|on)|no|off)$/i;

/** kubectl also reads `yes`, `no`, `on` and `off` as booleans. */
export const switchField: z.ZodType<boolean> = z.preprocess((raw) => {
  const match = typeof raw === 'string' ? YAML_1_1_BOOLEAN.exec(raw) : null;
  return match ? match[1] !== undefined : raw;
}, z.boolean());

export const integerField = z
  .int()
  .min(-LARGEST_INT32 - 1)
  .max(LARGEST_INT32);
export const countField = z.int().min(0).max(LARGEST_INT32);
/** Seconds that the API holds in 64 bits, where a huge number means "never". */
export const longSecondsField = z.int().min(0);
export const positiveField = z.int().min(1).max(LARGEST_INT32);
export const replicasField = limited(z.int().min(0), 'replicas');
export const positiveReplicasField = limited(z.int().min(1), 'replicas');
export const nodeCountField = limited(z.int().min(0), 'nodes');
export const rateField = limited(z.number().min(0), 'rate');
export const labelsField = z.record(labelKeyField, unquoted(labelValueField));
export const taintField = z.strictObject({
  key: labelKeyField,
  value: unquoted(labelValueField).optional(),
  effect: z.enum(TAINT_EFFECTS),
});
