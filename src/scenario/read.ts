import { limitPassedBy, parseFiles, type InputFile } from './import/documents';
import { importManifests, refusalsOf, unsimulatedNotes } from './import/manifests';
import { noteAt, noteOn, NOWHERE, type ImportNote, type Origin } from './import/notes';
import { objectsOf, textOf, type SourceObject } from './import/objects';
import { reviewImport } from './import/review';
import { LIMITS, type LimitName } from './limits';
import type { Path } from './problem';
import { EMPTY_SCENARIO, type Scenario } from './scenario';
import { assembleScenario, checkScenarioDocument, hasTooManyPods, type Settings } from './scenario-document';

export type { ImportNote, Severity } from './import/notes';

export interface ReadResult {
  /** Null if nothing was imported, or if the Scenario document is broken. */
  scenario: Scenario | null;
  /** True for a broken one too. */
  hasScenarioDocument: boolean;
  /** In the order of the input. */
  notes: ImportNote[];
}

interface ScenarioReading {
  settings: Settings | null;
  origin: Origin | null;
  notes: ImportNote[];
}

const isScenario = ({ raw }: SourceObject): boolean =>
  textOf(raw.kind)?.toLowerCase() === 'scenario' || (textOf(raw.apiVersion)?.startsWith('scalescope/') ?? false);

function readSettings([source, second]: SourceObject[]): ScenarioReading {
  const refuse = (notes: ImportNote[]): ScenarioReading => ({ settings: null, origin: null, notes });
  if (!source) return { settings: EMPTY_SCENARIO, origin: null, notes: [] };
  if (second) return refuse([noteOn(second, { code: 'second-scenario', values: {} })]);
  const apiVersion = textOf(source.raw.apiVersion) ?? '';
  if (Number(/^scalescope\/v(\d+)$/.exec(apiVersion)?.[1]) > 1) {
    return refuse([noteOn(source, { code: 'newer-scenario', values: { apiVersion } }, ['apiVersion'])]);
  }
  const named: Path[] = [];
  const checked = checkScenarioDocument(source.raw, named);
  if (!checked.ok) return refuse(refusalsOf(source, checked.problems));
  const notes = [noteOn(source, { code: 'imported', values: {} }), ...unsimulatedNotes(source, named)];
  return { settings: checked.value, origin: source, notes };
}

/** By file and line, with one message for each file that is a Helm template. */
function inReadingOrder(notes: ImportNote[], files: InputFile[]): ImportNote[] {
  const ranks = new Map<string | null, number>(files.map(({ name }, index) => [name, index]));
  const rank = ({ file }: ImportNote): number => ranks.get(file) ?? files.length;
  const templates = new Set<string | null>();
  return notes
    .toSorted((a, b) => rank(a) - rank(b) || (a.line ?? 0) - (b.line ?? 0))
    .filter(({ code, file }) => code !== 'helm-template' || (!templates.has(file) && templates.add(file)));
}

function overLimit(limit: LimitName, files: InputFile[]): ReadResult {
  const file = files.length === 1 ? (files[0]?.name ?? null) : null;
  const notes = [noteAt({ ...NOWHERE, file }, { code: 'over-limit', values: { limit } })];
  return { scenario: null, hasScenarioDocument: false, notes };
}

/**
 * The one entrance for YAML and JSON. `current` is the scenario that manifests are about to join: it does not enter the
 * result, but an HPA whose target is in it gets no warning.
 */
export function readScenario(files: InputFile[], current?: Scenario): ReadResult {
  const limit = limitPassedBy(files);
  if (limit) return overLimit(limit, files);
  const { documents, notes: parseNotes, hasBrokenScenario } = parseFiles(files);
  const sources: SourceObject[] = [];
  for (const document of documents) {
    for (const found of objectsOf(document)) {
      if ('raw' in found) sources.push(found);
      else parseNotes.push(found);
      if (sources.length + parseNotes.length > LIMITS.objects) return overLimit('objects', files);
    }
  }
  const scenarioSources = sources.filter(isScenario);
  const hasScenarioDocument = hasBrokenScenario || scenarioSources.length > 0;
  const reading = readSettings(scenarioSources);
  const { imported, notes: objectNotes } = importManifests(sources.filter((source) => !isScenario(source)));
  const manifests = imported.map(({ manifest }) => manifest);
  if (hasTooManyPods(manifests)) return overLimit('replicas', files);

  const settings = hasBrokenScenario || (!hasScenarioDocument && imported.length === 0) ? null : reading.settings;
  const review = settings && reviewImport({ settings, origin: reading.origin, imported, current });
  const notes = inReadingOrder([...parseNotes, ...reading.notes, ...objectNotes, ...(review?.notes ?? [])], files);
  if (notes.length === 0) notes.push(noteAt(NOWHERE, { code: 'no-objects', values: {} }));
  return {
    scenario: review && assembleScenario(structuredClone(review.settings), manifests),
    hasScenarioDocument,
    notes,
  };
}
