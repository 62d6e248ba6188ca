import fc from 'fast-check';
import { loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { formatDuration, parseDuration } from '../../src/kube/duration';
import { formatMilli, parseMilli } from '../../src/kube/quantity';
import { decodeLink, encodeLink, packLink } from '../../src/scenario/link';
import { writeScenario } from '../../src/scenario/write';
import { Run } from '../support/run';
import { fixture, read } from './support';

const runs = (numRuns: number) => ({ seed: 20_260_101, numRuns });
const textOf = (alphabet: string) => fc.string({ unit: fc.constantFrom(...alphabet.split('')), maxLength: 12 });
const file = fixture('formats/scenario-v1.yaml');
const others = ['04-hpa-api-versions', '09-keda-scaledobject', '10-other-workloads', '11-gke-vpa-mpa'];
const documents = [file, ...others.map((name) => fixture(`manifests/${name}.yaml`))].map((text) => loadAll(text));

test('any text is either no quantity, or one that reads back the same', () => {
  const property = fc.property(fc.oneof(textOf('0123456789.+-eEiKMGmunk '), fc.string(), fc.double()), (text) => {
    const milli = parseMilli(text);
    if (milli !== null && milli.toString().length < 40) expect(parseMilli(formatMilli(milli))).toBe(milli);
  });
  fc.assert(property, runs(5000));
});

test('any text is either no duration, or a finite one that reads back the same', () => {
  const property = fc.property(fc.oneof(textOf('0123456789.smhdu -'), fc.string()), (text) => {
    const seconds = Math.floor(parseDuration(text) ?? 0) % 1e9;
    expect(parseDuration(formatDuration(seconds))).toBe(seconds);
  });
  fc.assert(property, runs(5000));
});

test('an edited link either fails with a reason or gives the very same scenario', () => {
  const { scenario } = read(file);
  const link = encodeLink({ scenario, time: 0 });
  const property = fc.property(fc.nat(link.length), fc.nat(3), fc.string({ maxLength: 3 }), (at, removed, added) => {
    const result = decodeLink(link.slice(0, at) + added + link.slice(at + removed));
    expect(result).toMatchObject(result.ok ? { scenario } : { reason: expect.any(String) });
  });
  fc.assert(property, runs(1000));
});

test('a sound link around arbitrary JSON is refused', () => {
  const content = fc.oneof(fc.jsonValue(), fc.record({ time: fc.nat(), documents: fc.array(fc.jsonValue()) }));
  fc.assert(
    fc.property(content, (value) => !decodeLink(packLink(JSON.stringify(value))).ok),
    runs(300),
  );
});

test('a file with a stray edit is always reported on, in words', () => {
  const property = fc.property(fc.nat(file.length), textOf('{}[]:,&*!|>-#"\' \n\t<?%'), (at, added) => {
    const { notes, said } = read(file.slice(0, at) + added + file.slice(at));
    expect(said(notes[0].severity)[0]).toMatch(/\w/);
  });
  fc.assert(property, runs(300));
});

function slotsOf(value: unknown): [object, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]): [object, string][] => [[value, key], ...slotsOf(item)]);
}

test('whatever one changed value leaves valid can be written, read back and run', () => {
  const values = fc.constantFrom<unknown>(
    null,
    0,
    1,
    -1,
    0.5,
    '',
    '0',
    '1ms',
    '1e9',
    'constructor',
    true,
    [],
    {},
    [{}],
    [null],
  );
  const property = fc.property(fc.constantFrom(...documents), fc.nat(), values, (original, pick, value) => {
    const changed = structuredClone(original);
    const slots = slotsOf(changed);
    const [holder, key] = slots[pick % slots.length];
    holder[key] = value;
    const { scenario, said } = read(JSON.stringify(changed));
    expect(said('refused').join()).not.toContain('undefined');
    if (!scenario) return;
    expect(read(writeScenario(scenario)).scenario).toEqual(scenario);
    expect(new Run({ ...scenario, history: 0 }).to('21m').value('cost')).toBeGreaterThanOrEqual(0);
  });
  fc.assert(property, runs(300));
});
