import { beforeEach, expect, test, vi } from 'vitest';
import { english } from '../../../text/catalog';
import { addPaste, isWholeInput } from './add-paste';
import { clearImportInput, useImportInput } from './import-input';

vi.mock('../../state/text', () => ({ currentText: () => english }));

const YAML = 'apiVersion: v1\nkind: Pod';
const JSON_TEXT = '{"apiVersion":"v1","kind":"Pod"}';
const CSV = 'time,web\n0,10\n';

beforeEach(clearImportInput);

test('manifests that are pasted one after another become documents of one text', () => {
  for (const text of [YAML, JSON_TEXT, `---\n${YAML}`]) addPaste(text);
  expect(useImportInput.getState()).toMatchObject({ text: [YAML, JSON_TEXT, YAML].join('\n---\n'), files: [] });
});

test('tables are kept apart, each under a name of its own', () => {
  for (const text of [YAML, CSV, CSV]) addPaste(text);
  expect(useImportInput.getState()).toMatchObject({
    text: YAML,
    files: [2, 3].map((number) => ({ name: `pasted text ${number}`, text: CSV })),
  });
});

test.each([
  [YAML, true],
  [`# mine\n${YAML}`, true],
  [JSON_TEXT, true],
  [CSV, true],
  ['NAME   CPU(cores)   MEMORY(bytes)\nweb-1   5m   9Mi', true],
  ['500m', false],
  ['    cpu: 1\n    kind: x\n', false],
  ['spec:\n  replicas: 2\n', false],
])('%j stands alone: %s', (text, expected) => expect(isWholeInput(text)).toBe(expected));
