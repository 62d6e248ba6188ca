import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { cpuHpa, deployment } from '../../../../tests/support/manifests';
import { propertyOptions } from '../../../../tests/support/random-scenarios';
import { buildScenario } from '../../../../tests/support/run';
import { DAY } from '../../../kube/duration';
import { LIMITS } from '../../../kube/schema/limits';
import { originOf } from '../../../kubectl/export-origin';
import { decodeLink, encodeLink } from '../../../scenario/link';
import { writeScenario } from '../../../scenario/write';
import { english } from '../../../text/catalog';
import { announceRefusals } from '../../kit/overlays/announce-refusals';
import { useDialog } from '../../kit/overlays/dialogs';
import { useToast } from '../../kit/overlays/toasts';
import {
  act,
  deleteAction,
  latestScenario,
  moveAction,
  redo,
  renameScenario,
  revise,
  undo,
} from '../../state/commands';
import { SHARED_AREA } from '../../state/storage';
import { usePlayground } from '../../state/store';
import { adoptUnownedDraft, applyDraft, editDraft, followScenario, useDraft } from '../editor/draft-store';
import { validateScenario } from '../editor/validate';
import { addToCluster } from '../import/add-to-cluster';
import { saveMoment, saveWork, startAutosave, useSaveState } from './autosave';
import { open, openLatest, openSaved } from './open';
import { listDeleted, listSaved } from './records';

// The page's own commands, saving and opening, with no engine behind them.

const stored = vi.hoisted(() => {
  const areas = { localStorage: new Map<string, string>(), sessionStorage: new Map<string, string>() };
  for (const [name, items] of Object.entries(areas)) {
    vi.stubGlobal(name, {
      get length() {
        return items.size;
      },
      key: (index) => [...items.keys()][index],
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, value) => items.set(key, value),
      removeItem: (key) => items.delete(key),
    });
  }
  vi.stubGlobal('addEventListener', () => {});
  return areas;
});
vi.mock('../../state/text', () => ({ currentText: () => english, currentLanguage: () => 'en' }));
vi.mock('../../state/engine', () => ({ askEngine: async () => undefined, startEngine() {}, sendToEngine() {} }));
vi.stubGlobal('document', { addEventListener() {} });
// If the worker fails to load, the page encodes links itself.
vi.stubGlobal(
  'Worker',
  class {
    addEventListener = (type, listener) => type === 'error' && listener();
    postMessage() {}
    terminate() {}
  },
);
startAutosave();
announceRefusals();

const state = () => usePlayground.getState();
const settled = () => new Promise((resolve) => setImmediate(resolve));
const everythingStored = () => Object.values(stored).flatMap((items) => [...items.values()]);
const savedNames = () => listSaved(SHARED_AREA).map(({ record }) => record.name);
const SECRET = '---\napiVersion: v1\nkind: Secret\nmetadata: { name: db }\nstringData:\n  password: MARKER\n';

const named = (name: string) => ({ ...buildScenario({ apps: { web: { load: 10 } } }, deployment('web')), name });
let visits = 0;

function visit() {
  open({ scenario: named(`visit ${++visits}`) });
  for (const items of Object.values(stored)) items.clear();
}

function type(edit: (text: string) => string) {
  followScenario(writeScenario(state().scenario));
  editDraft(edit(useDraft.getState().draft.text));
}

/** Simulates a reload: only storage is kept. */
async function reload() {
  saveMoment();
  const left = Object.values(stored).map((items) => [items, [...items]] as const);
  useDraft.setState({ draft: null, kept: 'all' });
  usePlayground.setState({ opened: 0, scenario: named('nothing'), past: [], future: [] });
  for (const [items, entries] of left) {
    items.clear();
    for (const [key, value] of entries) items.set(key, value);
  }
  await openLatest();
  await settled();
}

const time = fc.oneof(fc.nat(600), fc.constantFrom(-1, 0.5, LIMITS.seconds, 500 * DAY, Infinity, NaN));
const amount = fc.oneof(fc.nat(50), fc.constantFrom(-1, 1.5, 1e6, 1e12, NaN));
const app = fc.constantFrom('web', 'web', 'shop/api', 'Not a name');
const name = fc.oneof(
  fc.constantFrom('Mine', '123', 'null', 'a: b', ' #x', '---', '名前'),
  fc.string({ minLength: 1 }),
);
const change = fc.oneof(
  fc.record({ load: fc.record({ app, to: amount }) }),
  fc.record({ scale: fc.record({ app, replicas: amount }) }),
  fc.record({ pool: fc.record({ name: fc.constantFrom('main', 'a_b'), nodes: amount }) }),
  fc.record({ metricsOutage: fc.record({ for: fc.constantFrom('5m', '0s', '500d') }) }),
  fc.constant({ annotate: { pod: 'web-1', key: 'password', value: 'MARKER' } }),
  amount.map((most) => ({ apply: cpuHpa('web', 1, most, 60) })),
  amount.map((replicas) => ({
    apply: deployment('api', { replicas, pod: { containers: [{ name: 'c', env: [{ name: 'A', value: 'MARKER' }] }] } }),
  })),
);

const step = <T>(label: string, values: fc.Arbitrary<T>, run: (value: T) => unknown) =>
  values.map((value) => ({ run: () => run(value), toString: () => `${label} ${fc.stringify(value)}` }));
const placeOf = (index: number) => index % (state().scenario.timeline.length || 1);
const edit = fc.oneof(
  { weight: 4, arbitrary: step('act', fc.array(change, { maxLength: 2 }), act) },
  step('move', fc.tuple(fc.nat(), time), ([index, at]) => moveAction(placeOf(index), at)),
  step('delete', fc.nat(), (index) => deleteAction(placeOf(index))),
  step('go to', fc.nat(600), (at) => usePlayground.setState({ time: at })),
  step('revise', fc.record({ duration: time, seed: amount }, { requiredKeys: [] }), revise),
  step('replicas', amount, (replicas) => revise({ manifests: [deployment('web', { replicas })] })),
  step('rename', name, renameScenario),
  step('undo or redo', fc.boolean(), (back) => (back ? undo() : redo())),
  step('YAML', fc.tuple(name, fc.boolean()), ([typed, applies]) => {
    type((text) => `${text.replace(/^ {2}name: .*/m, () => `  name: ${JSON.stringify(typed)}`)}${SECRET}`);
    if (applies) applyDraft();
  }),
);

test('any sequence of edits reopens whole: after a reload, from saved work, as a link and as a file', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(edit, fc.boolean()), { minLength: 4, maxLength: 14 }), async (edits) => {
      visit();
      for (const [{ run }, waits] of edits) {
        run();
        if (waits) await settled();
      }
      await settled();
      const { scenario, past, future } = state();
      expect(decodeLink(encodeLink({ scenario: latestScenario(state()), time: 0 })).scenario).toEqual(scenario);
      expect(validateScenario(writeScenario(scenario)).scenario).toEqual(scenario);
      expect(JSON.stringify([scenario, past, future, everythingStored()])).not.toContain('MARKER');

      await reload();
      expect([state().scenario, state().past, state().future]).toEqual([scenario, past, future]);

      saveWork();
      const { id } = useSaveState.getState().entry;
      open({ scenario: named('another') });
      expect(await openSaved(id)).toBe(true);
      expect(state().scenario).toEqual(scenario);
    }),
    propertyOptions(40),
  );
});

test('an action cannot be moved past the limit, and the page says why', async () => {
  visit();
  act([{ load: { app: 'web', to: 1 } }, { load: { app: 'web', to: 2 } }]);
  await settled();
  moveAction(1, 500 * DAY);
  await settled();
  expect(state().scenario.timeline.map(({ at }) => at)).toEqual([0, 0]);
  expect(useToast.getState().toast.message).toMatch(/timeline\[1\]\.at.*400 days/);
});

test('an edit that waits for the engine keeps the action, and stays with its own scenario', async () => {
  visit();
  act([{ load: { app: 'web', to: 1 } }]);
  await settled();
  act([{ load: { app: 'web', to: 2 } }]);
  moveAction(0, 60);
  await settled();
  expect(state().scenario.timeline).toMatchObject([{ load: { to: 2 } }, { at: 60, load: { to: 1 } }]);
  act([{ load: { app: 'web', to: 3 } }]);
  revise({ seed: 7 });
  open({ scenario: named('another') });
  await settled();
  expect(state().scenario).toEqual(named('another'));
});

test('a draft stays with its scenario, also once that is saved', async () => {
  visit();
  type((text) => text.replace('seed: 1', 'seed: 7'));
  saveWork();
  const { id } = useSaveState.getState().entry;
  open({ scenario: named('another') });
  type((text) => text);
  applyDraft();
  expect(state().scenario).toEqual(named('another'));
  await openSaved(id);
  await reload();
  applyDraft();
  expect(state().scenario).toMatchObject({ name: `visit ${visits}`, seed: 7 });
});

test("the first release's draft is taken over without its Secret", () => {
  visit();
  const base = writeScenario(state().scenario);
  const text = base.replace('seed: 1', 'seed: 7') + SECRET;
  stored.sessionStorage.set('scalescope.draft', JSON.stringify({ base, saved: base, text }));
  adoptUnownedDraft();
  expect(useDraft.getState().draft.text).toBe(text);
  expect(everythingStored().join()).toContain('seed: 7');
  expect(everythingStored().join()).not.toContain('MARKER');
});

test('a name from the YAML names the saved work, and namesakes are numbered', () => {
  visit();
  saveWork();
  type((text) => text.replace(/visit \d+/, 'Mine'));
  applyDraft();
  open({ scenario: named('Mine') });
  saveWork();
  expect(new Set(savedNames())).toEqual(new Set(['Mine', 'Mine (2)']));
});

test('a stored scenario that is refused opens as text, and its repair replaces it', async () => {
  visit();
  const timeline = [{ at: 500 * DAY, load: { app: 'web', to: 1 } }];
  usePlayground.setState({ scenario: { ...named('Broken'), timeline } });
  await reload();
  const { documents, onRepaired } = useDialog.getState().dialog.props;
  expect(documents[0].spec.timeline).toMatchObject([{ at: '500d' }]);
  onRepaired(named('Broken'));
  expect(savedNames()).toEqual(['Broken']);
  expect(listDeleted(SHARED_AREA)).toHaveLength(1);
});

const withPool = (pool: string) => ({ ...named('import'), cluster: { nodePools: [{ name: pool }] } });
const realPool = () => originOf(state(), state().scenario.manifests).cluster.nodePools[0].name;

test.each([
  ['at once', () => {}],
  ['after a reload', reload],
  ['after a new name', () => renameScenario('Renamed')],
])('an import that is undone %s leaves the origin, so that an export deletes no real pool', async (_, between) => {
  visit();
  open({ scenario: withPool('first') });
  type((text) => text.replace('name: first', 'name: edited'));
  applyDraft();
  addToCluster(withPool('imported'));
  await Promise.resolve(between());
  const pools = [undo, undo, redo, redo, undo].map((move) => (move(), realPool()));
  expect(pools).toEqual(['first', 'first', 'first', 'imported', 'first']);
  await openSaved(useSaveState.getState().entry.id);
  expect(realPool()).toBe('first');
});

test('an import that is refused leaves the origin as it was', () => {
  visit();
  open({ scenario: withPool('first'), origin: withPool('first') });
  addToCluster(withPool('Not a name'));
  expect(realPool()).toBe('first');
});

test('a load that the engine has yet to confirm is saved without the scripted loads that it overrides', () => {
  visit();
  open({ scenario: { ...named('Scripted'), timeline: [{ at: 60, load: { app: 'web', to: 500 } }] } });
  act([{ load: { app: 'web', to: 20 } }]);
  expect(latestScenario(state()).timeline).toEqual([{ at: 0, by: 'user', load: { app: 'web', to: 20 } }]);
});

const reopen = () => openSaved(useSaveState.getState().entry.id);

test.each([
  ['reopened first', reopen, () => {}],
  ['reopened afterwards', () => {}, reopen],
  ['renamed afterwards', () => {}, () => renameScenario('Mine')],
])("an import takes the place of an example's object, with the example %s", async (_, before, after) => {
  visit();
  open({ scenario: named('flash-sale') });
  saveWork();
  await Promise.resolve(before());
  const real = buildScenario({}, deployment('web', { cpu: '2' }));
  addToCluster(real);
  await settled();
  await Promise.resolve(after());
  expect(originOf(state(), real.manifests).manifests).toEqual(real.manifests);
});
