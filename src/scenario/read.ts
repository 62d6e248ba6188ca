import { isWorkload, qualifiedName } from '../kube/manifests';
import type { LimitName } from '../kube/schema/limits';
import { fieldsAt } from '../kube/schema/plain-data';
import { within, type Path } from '../kube/schema/problem';
import { autopilotProblemsOf } from './autopilot-actions';
import { findTargetProblems } from './call-rules';
import { cordonsOf } from './cluster-import/cordons';
import { fitOnRealNodes } from './cluster-import/full-cluster';
import { endsOnAutopilot, importCluster } from './cluster-import/import-cluster';
import {
  isUsageQuestion,
  type CallProposal,
  type UsageChoices,
  type UsageReading,
} from './cluster-import/usage-choices';
import { assumeCluster, keepsDefaultPool } from './import/assumed-cluster';
import { restateAssumptions } from './import/describe-apps';
import { limitPassedBy, type InputFile } from './import/documents';
import { lowerRequestsToLimits } from './import/lower-requests';
import { importManifests, refusalsOf, unsimulatedNotes } from './import/manifests';
import { addMeasurements } from './import/measurements';
import { noteAt, noteOn, NOWHERE, type ImportNote, type Origin } from './import/notes';
import { textOf, type SourceObject } from './import/objects';
import { proposeCalls } from './import/propose-calls';
import { reviewImport } from './import/review';
import { asRunning, restateWorkloads } from './import/running-pods';
import { sortInput } from './import/sort-input';
import { EMPTY_SCENARIO, type Scenario } from './scenario';
import { assembleScenario, checkScenarioDocument, hasTooManyPods, type Settings } from './scenario-document';
import type { TrafficChoices } from './traffic-csv/choices';
import type { TrafficReading } from './traffic-csv/read-traffic';

export type { ImportNote, Severity } from './import/notes';

export interface ReadResult {
  /** Null if nothing was imported, or if the Scenario document or a traffic file is refused, or with `unread`. */
  scenario: Scenario | null;
  /** True for a broken one too. */
  hasScenarioDocument: boolean;
  /** In the order of the input. */
  notes: ImportNote[];
  /** One for each traffic file. */
  traffic: TrafficReading[];
  /** Unreadable files that prevent the run. */
  unread?: string[];
  /** What could be chosen about usage. */
  usage?: UsageReading;
  /** The calls that the manifests suggest. */
  calls?: CallProposal[];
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
  return { scenario: null, hasScenarioDocument: false, notes, traffic: [] };
}

const MOST_FILES_NAMED = 5;

/** `kubectl top` alone gives no load: it is worked out from an assumed cost of a request. */
export const assumesLoad = (note: ImportNote): boolean =>
  (note.code === 'assumed-app' && note.values.spec.load !== undefined) ||
  (note.code === 'usage-as-load' && !note.values.isLoadKnown);

/** A file that could not be read may be the one that gives the load. One in another encoding is most likely a table. */
const needsUnreadFiles = (notes: ImportNote[]): boolean =>
  notes.some((note) => note.code === 'encoding' || assumesLoad(note));

/**
 * The single entry point for YAML, JSON, `kubectl top` and traffic files. `current` is the scenario that they will
 * join: its objects are not in the result, but an HPA or a measurement may refer to them.
 */
export function readScenario(
  files: InputFile[],
  current?: Scenario,
  choicesFor: (file: string) => TrafficChoices = () => ({}),
  usageChoices: UsageChoices = {},
): ReadResult {
  const limit = limitPassedBy(files);
  const input = limit ? null : sortInput(files);
  if (!input) return overLimit(limit ?? 'objects', files);
  const scenarioSources = input.objects.filter(isScenario);
  const hasScenarioDocument = input.hasBrokenScenario || scenarioSources.length > 0;
  const { settings: written, origin, notes: settingsNotes } = readSettings(scenarioSources);
  const joined = hasScenarioDocument ? undefined : current;
  const sources = input.objects.filter((source) => !isScenario(source));
  const base = (joined ?? written ?? EMPTY_SCENARIO).cluster;
  const isAutopilot = endsOnAutopilot({ ...input, base, keepsPools: hasScenarioDocument });
  const lowered = isAutopilot ? sources.flatMap(lowerRequestsToLimits) : [];
  const { imported: listed, notes: objectNotes } = importManifests(sources, joined?.manifests ?? []);
  if (hasTooManyPods(listed.map(({ manifest }) => manifest))) return overLimit('replicas', files);
  const readingNotes = [...input.notes, ...settingsNotes, ...objectNotes, ...lowered];
  if (!written || input.hasBrokenScenario) {
    return { scenario: null, hasScenarioDocument, notes: inReadingOrder(readingNotes, files), traffic: [] };
  }

  const {
    imported,
    actions,
    notes: podNotes,
  } = asRunning({
    ...input,
    imported: listed,
    joined,
    hasScenarioDocument,
    measuredCountOf: (app, file) =>
      file === origin?.file ? undefined : written.measured?.[`replicas/${app}`]?.[0]?.[1],
  });
  const manifests = imported.map(({ manifest }) => manifest);
  const [document] = scenarioSources;
  const problems = [
    ...findTargetProblems({ ...written, manifests }),
    ...(isAutopilot ? written.timeline : []).flatMap((action, index) =>
      within(['spec', 'timeline', index], autopilotProblemsOf(action)),
    ),
  ];
  if (document && problems.length > 0) {
    const notes = inReadingOrder([...readingNotes, ...refusalsOf(document, problems)], files);
    return {
      scenario: null,
      hasScenarioDocument,
      notes: notes.filter(({ severity }) => severity === 'refused'),
      traffic: [],
    };
  }
  const { cluster, notes: clusterNotes } = importCluster({
    ...input,
    manifests,
    base,
    keepsPools: hasScenarioDocument,
  });
  const name = (hasScenarioDocument ? undefined : manifests.find(isWorkload)?.metadata.name) ?? written.name;
  const settings = {
    ...written,
    name,
    cluster: cluster ?? written.cluster,
    timeline: [...(cluster ? cordonsOf(input.nodes, cluster) : []), ...actions, ...written.timeline],
  };
  // A scenario file means its own workloads as written. Those of other files are an import.
  const fitted = new Set(
    imported.flatMap(({ manifest, origin: { file } }) =>
      isWorkload(manifest) && file !== origin?.file ? qualifiedName(manifest.metadata) : [],
    ),
  );
  const hasDefaultPool = hasScenarioDocument && (fitted.size === 0 || keepsDefaultPool(settings, manifests));
  const review = reviewImport({ settings, origin, imported, current: joined, hasDefaultPool });
  const target = {
    scenario: assembleScenario(structuredClone(review.settings), manifests),
    joined,
    isAsWritten: (app: string) => hasScenarioDocument && !fitted.has(app),
    hasDuration: Boolean(fieldsAt(scenarioSources[0]?.raw, 'spec').duration),
  };
  const {
    scenario,
    apps,
    traffic,
    usage,
    notes: measuredNotes,
  } = addMeasurements(target, { ...input, choicesFor, usageChoices });
  const derivedLoads = new Set(
    measuredNotes.flatMap((note) => (note.code === 'usage-as-load' && assumesLoad(note) ? note.values.app : [])),
  );
  const calls = proposeCalls({ ...target, scenario, imported, objects: sources, choices: usageChoices, derivedLoads });
  scenario.apps = { ...scenario.apps, ...Object.fromEntries(calls.apps) };
  restateAssumptions(review.notes, scenario);
  restateWorkloads(objectNotes, manifests, listed);
  if (hasTooManyPods(scenario.manifests)) return overLimit('replicas', files);

  const isEmpty = !hasScenarioDocument && imported.length === 0 && !cluster && apps.size === 0;
  const reviewNotes = isEmpty
    ? []
    : review.notes.filter((note) => note.code !== 'assumed-app' || !apps.has(note.values.app));
  const assumed =
    joined || isEmpty
      ? null
      : assumeCluster(scenario, { cluster: structuredClone(review.cluster), isImport: fitted.size > 0 });
  if (assumed) scenario.cluster = assumed.cluster;
  reviewNotes.push(...(assumed?.notes ?? []));
  const measured = new Set(measuredNotes.flatMap((note) => (note.code === 'usage-measured' ? note.values.app : [])));
  if (cluster?.nodePools && !joined) reviewNotes.push(...fitOnRealNodes(scenario, measured));
  const notes = inReadingOrder(
    [...readingNotes, ...podNotes, ...clusterNotes, ...reviewNotes, ...measuredNotes, ...calls.notes].filter(
      (note) => note.code !== 'usage-as-load' || !calls.callees.has(note.values.app),
    ),
    files,
  );
  if (notes.length === 0) notes.push(noteAt(NOWHERE, { code: 'no-objects', values: {} }));
  // A run without the requested traffic would give a misleading result.
  const lacksTraffic = traffic.some((reading) => reading.notes.some(({ severity }) => severity === 'refused'));
  const unread = isEmpty || !needsUnreadFiles(notes) ? [] : input.unread;
  if (unread.length > 0) {
    const values = { files: unread.slice(0, MOST_FILES_NAMED), count: unread.length };
    notes.push(noteAt(NOWHERE, { code: 'unread-files', values }));
  }
  const isStopped = isEmpty || lacksTraffic || unread.length > 0 || notes.some(isUsageQuestion);
  return {
    scenario: isStopped ? null : scenario,
    hasScenarioDocument,
    notes,
    traffic,
    unread,
    usage,
    calls: calls.proposals,
  };
}
