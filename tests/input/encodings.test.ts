import { expect, test } from 'vitest';
import { decodeText } from '../../src/scenario/import/decode-text';
import { readScenario } from '../../src/scenario/read';
import { deploymentYaml } from './support';

const TABLE = 'Heure;Requêtes\r\n09:00;1\u00A0200,5\r\n09:10;1\u00A0450,5\r\n';
const withTable = (bytes: Buffer, name = 'traffic.csv') =>
  readScenario([
    { name: 'web.yaml', text: deploymentYaml() },
    { name, text: decodeText(bytes) },
  ]);

test.each([
  ['UTF-8', Buffer.from(TABLE)],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TABLE}`)],
  ['UTF-16LE with a mark', Buffer.from(`\uFEFF${TABLE}`, 'utf16le')],
  ['UTF-16BE with a mark', Buffer.from(`\uFEFF${TABLE}`, 'utf16le').swap16()],
])('a table in %s is read', (_, bytes) => {
  const [{ columns, replays }] = withTable(bytes).traffic;
  expect([columns, replays[0].points.map(([, rate]) => rate)]).toEqual([['Requêtes'], [1200.5, 1450.5]]);
});

test.each([
  ['Windows-1252', Buffer.from(TABLE, 'latin1')],
  // The heading is 時刻,毎分: without it, the numbers would be read as per second.
  ['Shift_JIS', Buffer.concat([Buffer.from('8e9e8d8f2c968895aa', 'hex'), Buffer.from('\n9:00,600\n9:10,1200\n')])],
  ['UTF-16 without a mark', Buffer.from('time,rps\n9:00,1\n9:10,2\n', 'utf16le')],
])('a table in %s is refused for its encoding, and nothing runs', (_, bytes) => {
  for (const name of ['traffic.csv', 'stdin']) {
    const { scenario, notes } = withTable(bytes, name);
    expect(scenario).toBeNull();
    expect(notes).toContainEqual(expect.objectContaining({ code: 'encoding', file: name, line: 1 }));
  }
});

test('a workbook is named as one, not as text in another encoding', () => {
  const { scenario, notes } = withTable(Buffer.from('PK\x03\x04\0\xe9xl/workbook.xml', 'latin1'), 'stdin');
  expect(scenario).toBeNull();
  expect(notes.filter(({ severity }) => severity === 'refused')).toMatchObject([{ code: 'traffic-spreadsheet' }]);
});

test('a manifest in Windows-1252 is read, with a warning only for what is no comment', () => {
  const warnings = (text: string) => {
    const { scenario, notes } = readScenario([{ name: 'f', text: decodeText(Buffer.from(text, 'latin1')) }]);
    expect(scenario.manifests).toHaveLength(1);
    return notes.filter(({ severity }) => severity === 'warning').map(({ code, line }) => [code, line]);
  };
  expect(warnings(`# Déploiement\n${deploymentYaml()}`)).toEqual([]);
  expect(warnings(`# Déploiement\n${deploymentYaml('web', 'args: [é]')}`)).toEqual([['lost-characters', 2]]);
});
