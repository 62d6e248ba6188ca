import { LIMITS } from '../../kube/schema/limits';
import { extractTop, type UsageRow } from '../cluster-import/top-table';
import { decodeLink, hasLink } from '../link';
import { isPrometheusAnswer } from '../traffic-csv/prometheus';
import { isSpreadsheet, isTrafficFile } from '../traffic-csv/read-traffic';
import { findSeparator } from '../traffic-csv/rows';
import { writeScenario } from '../write';
import { encodingNotes, noteAtOffset } from './characters';
import { isUnrelated } from './directories';
import type { InputFile, Piece } from './documents';
import { noteAt, type ImportNote, type Remark } from './notes';
import { sectionsOf, type Section } from './sections';
import { offsetOfChange, withPlainSpaces } from './typography';

/** What one file holds, for each reader. */
export interface FileParts {
  name: string;
  /** YAML or JSON, one document each. */
  pieces: Piece[];
  usage: UsageRow[];
  traffic: InputFile[];
  notes: ImportNote[];
}

const OBJECT_MARK = /\b(?:kind|nodePools|machineType|format_version|terraform_version)"?:/;
/** Alone, or as Windows saves a shortcut. Mail programs wrap it. */
const LINK = /^\s*(?:\[InternetShortcut\]\s+URL=)?(https?:\/\/[^\s#]*#[^]*)/;
const FEWEST_TABLE_LINES = 3;

const nothingFrom = (name: string): FileParts => ({ name, pieces: [], usage: [], traffic: [], notes: [] });

function only({ name }: InputFile, remark: Remark): FileParts {
  return { ...nothingFrom(name), notes: [noteAt({ file: name, line: null, object: null }, remark)] };
}

/** The lines are not quoted, since a command or Helm's notes may hold a password. */
function remarkOn({ kind, lines }: Section): Remark {
  if (kind === 'error') return { code: 'command-failed', values: {} };
  if (kind === 'command' || kind === 'message' || kind === 'helm') {
    return { code: 'terminal-text', values: { kind, lines: lines.length } };
  }
  return { code: 'other-text', values: { lines: lines.length } };
}

/** Traffic that was pasted along with manifests. Its name gives its position, because its lines are numbered from 1. */
function trafficIn({ kind, line, lines }: Section, text: string, file: string): InputFile | null {
  const isCandidate =
    kind === 'other'
      ? lines.length >= FEWEST_TABLE_LINES
      : kind === 'document' && text[0] === '{' && text.includes('[');
  if (!isCandidate || OBJECT_MARK.test(text) || text.includes('\uFFFD')) return null;
  const part = { name: `${file} [${line}–${line + lines.length - 1}]`, text };
  return isTrafficFile(part) ? part : null;
}

function addSections(parts: FileParts, { name: file, text }: InputFile): void {
  for (const section of sectionsOf(text, LIMITS.objects)) {
    const [{ kind, line }, source] = [section, `${section.lines.join('\n')}\n`];
    const traffic = trafficIn(section, source, file);
    if (traffic) parts.traffic.push(traffic);
    else if (kind === 'document') parts.pieces.push({ file, source, line });
    else parts.notes.push(noteAt({ file, line, object: null }, remarkOn(section)));
  }
  if (parts.pieces.length + parts.usage.length + parts.traffic.length > 0) return;
  // Text around manifests is left out with a warning, but a file of nothing else is refused.
  const first = parts.notes.find(({ code }) => code === 'other-text' || code === 'command-failed');
  if (first) parts.notes = [noteAt({ file, line: first.line, object: null }, { code: 'not-an-object', values: {} })];
}

function openLink(file: InputFile, link: string): FileParts {
  const result = decodeLink(link);
  if (!result.ok) return only(file, { code: 'bad-link', values: { reason: result.reason } });
  const parts = only(file, { code: 'link', values: { engineDiffers: result.engineDiffers } });
  addSections(parts, { name: file.name, text: writeScenario(result.scenario) });
  return parts;
}

/** `unrendered` is the note for a file that must be rendered first, such as a kustomization. */
export function splitFile(file: InputFile, unrendered: Remark | null): FileParts {
  if (file.found === 'unopened') return only(file, { code: 'unopened', values: {} });
  if (unrendered) return only(file, unrendered);
  const link = LINK.exec(file.text)?.[1];
  if (link && hasLink(link) && !OBJECT_MARK.test(link)) return openLink(file, link);

  // A workbook is not text, and the traffic reader names it.
  if (isSpreadsheet(file) && file.text.includes('\0'))
    return file.found
      ? only(file, { code: 'traffic-spreadsheet', values: {} })
      : { ...nothingFrom(file.name), traffic: [file] };

  const spaced = { ...file, text: withPlainSpaces(file.text) };
  const { rest, rows: usage, notes: usageNotes } = extractTop(spaced);
  const isTraffic = isTrafficFile(rest);
  if (!isTraffic && usage.length === 0 && isUnrelated(file)) return only(file, { code: 'unrelated', values: {} });
  const encoding = encodingNotes(file, OBJECT_MARK.test(file.text));
  if (encoding[0]?.severity === 'refused') return { ...nothingFrom(file.name), notes: encoding };

  // Only a table that is given by name is surely meant as traffic.
  if (isTraffic && file.found && usage.length === 0 && !isPrometheusAnswer(rest.text) && !findSeparator(rest.text))
    return only(file, { code: isUnrelated(file) ? 'unrelated' : 'traffic-no-table', values: {} });

  const parts = { ...nothingFrom(file.name), usage, notes: [...encoding, ...usageNotes] };
  if (isTraffic) return { ...parts, traffic: [rest] };
  addSections(parts, rest);
  if (parts.pieces.length > 0) {
    parts.notes.push(
      ...noteAtOffset(file, offsetOfChange(file.text, spaced.text), { code: 'no-break-space', values: {} }),
    );
  }
  return parts;
}
