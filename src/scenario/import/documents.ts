import { constructFromEvents, CORE_SCHEMA, mergeTag, parseEvents, YAMLException, type Event } from 'js-yaml';
import { LIMITS, type LimitName } from '../../kube/schema/limits';
import type { Path } from '../../kube/schema/problem';
import { noteAt, type ImportNote, type Remark } from './notes';
import { createLineFinder, createLocator, measureAliases } from './outline';
import { offsetOfChange, offsetOfWideCharacter, withStraightQuotes } from './typography';

export interface InputFile {
  name: string;
  text: string;
  /** Set if it was found in a directory, and not given by name. One that was not opened has no text. */
  found?: 'opened' | 'unopened';
}

/** One YAML or JSON document that parsed and is not empty. */
export interface SourceDocument {
  file: string;
  value: unknown;
  lineOf(path: Path): number;
  /** The first line with a Helm directive, if it has one. */
  templateLine(): number | null;
}

export interface ParsedInput {
  documents: SourceDocument[];
  notes: ImportNote[];
  /** Whether a document that did not parse looks like the Scenario. */
  hasBrokenScenario: boolean;
}

/** The text of one document. */
export interface Piece {
  file: string;
  source: string;
  /** Where it begins in the file, from 1. */
  line: number;
}

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);
const DOCUMENT_MARKER = /^(?:---|\.\.\.)(?=\s|$)/gm;
const HELM_DIRECTIVE = /\{\{-|\{\{[^}\n]{0,200}(?:\.Values|\.Release|\.Chart|\.Files|include )/;
const SCENARIO_MARK = /^[ \t{]*["'“]?(?:kind["'”]?: *["'“]?Scenario\b|apiVersion["'”]?: *["'“]?scalescope\/)/m;

function lineAt({ line, source }: Piece, offset: number): number {
  return line - 1 + createLineFinder(source)(offset);
}

function templateLineOf(piece: Piece): number | null {
  const first = /^[^#\n]*?\{\{/m.exec(piece.source);
  return first ? lineAt(piece, first.index) : null;
}

function refusalFor(error: YAMLException, piece: Piece): ImportNote {
  const offset = error.mark?.position ?? 0;
  const at = (line: number, remark: Remark): ImportNote => noteAt({ file: piece.file, line, object: null }, remark);
  const line = lineAt(piece, Math.min(offset, piece.source.trimEnd().length));
  if (error.reason.includes('maxDepth')) return at(line, { code: 'over-limit', values: { limit: 'nesting' } });
  const templateLine = templateLineOf(piece);
  if (templateLine !== null && (templateLine === line || HELM_DIRECTIVE.test(piece.source))) {
    return at(templateLine, { code: 'helm-template', values: {} });
  }
  return at(line, { code: 'syntax', values: { reason: error.reason.slice(0, 200) } });
}

/** As in kubectl, the later of two duplicate keys wins. This also reports the duplicate. */
function construct(events: Event[], piece: Piece, notes: ImportNote[]): unknown {
  const options = { source: piece.source, schema: SCHEMA, maxTotalMergeKeys: -1 };
  try {
    return constructFromEvents(events, options)[0];
  } catch (error) {
    if (!(error instanceof YAMLException) || !error.reason.includes('duplicate')) throw error;
    const value = constructFromEvents(events, { ...options, json: true })[0];
    const line = lineAt(piece, error.mark?.position ?? 0);
    notes.push(noteAt({ file: piece.file, line, object: null }, { code: 'duplicate-key', values: {} }));
    return value;
  }
}

/** False if the document is refused. `budget` is what aliases may still add, across all documents. */
function parsePiece(piece: Piece, input: ParsedInput, budget: { aliasValues: number }): boolean {
  const { file, source } = piece;
  try {
    const events = parseEvents(source, { maxDepth: LIMITS.nesting });
    const { addedValues, depth } = measureAliases(events, source);
    const limit: LimitName | null =
      addedValues > budget.aliasValues ? 'aliasValues' : depth > LIMITS.nesting ? 'nesting' : null;
    const locate = createLocator(events, source);
    const findLine = createLineFinder(source);
    const lineOf = (path: Path): number => piece.line - 1 + findLine(locate(path));
    if (limit) {
      input.notes.push(noteAt({ file, line: lineOf([]), object: null }, { code: 'over-limit', values: { limit } }));
      return false;
    }
    budget.aliasValues -= addedValues;
    const value = construct(events, piece, input.notes) ?? null;
    if (value !== null) input.documents.push({ file, value, lineOf, templateLine: () => templateLineOf(piece) });
    return true;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    input.notes.push(refusalFor(error, piece));
    return false;
  }
}

function countMatches(text: string, pattern: RegExp, most: number): number {
  let count = 0;
  while (count <= most && pattern.test(text)) count++;
  return count;
}

/** The limits that can be checked without parsing. */
export function limitPassedBy(files: InputFile[]): LimitName | null {
  const total = (measure: (text: string) => number): number => files.reduce((sum, { text }) => sum + measure(text), 0);
  const passes = (pattern: RegExp, most: number): boolean =>
    total((text) => countMatches(text, new RegExp(pattern), most)) > most;
  if (total((text) => text.length) > LIMITS.fileBytes) return 'fileBytes';
  if (passes(DOCUMENT_MARKER, LIMITS.objects)) return 'objects';
  return passes(/[\n,[{]|\r(?!\n)|[-?] (?=[-?] )/g, LIMITS.values) ? 'values' : null;
}

/** Curly quotes stay if straight ones would break the document, as in `note: “a”, “b”`. */
function straightened(source: string, isScenario: boolean): string {
  const straight = withStraightQuotes(source, isScenario);
  try {
    if (straight !== source) parseEvents(straight, { maxDepth: LIMITS.nesting });
    return straight;
  } catch (error) {
    if (error instanceof YAMLException) return source;
    throw error;
  }
}

/** Documents are parsed one by one, so that a syntax error affects only one. */
export function parsePieces(pieces: Piece[]): ParsedInput {
  const input: ParsedInput = { documents: [], notes: [], hasBrokenScenario: false };
  const budget = { aliasValues: LIMITS.aliasValues };
  for (const written of pieces) {
    const isScenario = /Scenario|scalescope\//.test(written.source) && SCENARIO_MARK.test(written.source);
    const piece = { ...written, source: straightened(written.source, isScenario) };
    const remarkAt = (offset: number, remark: Remark): void => {
      if (offset >= 0)
        input.notes.push(noteAt({ file: piece.file, line: lineAt(piece, offset), object: null }, remark));
    };
    remarkAt(offsetOfChange(written.source, piece.source), { code: 'curly-quotes', values: {} });
    remarkAt(offsetOfWideCharacter(piece.source), { code: 'wide-character', values: {} });
    if (!parsePiece(piece, input, budget)) input.hasBrokenScenario ||= isScenario;
  }
  return input;
}
