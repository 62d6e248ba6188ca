import { describe, expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';
import { bottleneck, scenarioOf, start, values } from '../support/calling-apps';
import { deployment } from '../support/manifests';
import { buildScenario } from '../support/run';

describe('a bad call', () => {
  const calling = (to) => ({ calls: [{ to }] });

  test.each([
    [
      { web: calling('apj'), api: {} },
      {},
      /:\d+: .*spec.apps.web.calls\[0\].to: No workload or backend is named apj. Did you mean api\?/,
    ],
    [
      { web: calling('api'), api: calling('cart'), cart: calling('api') },
      {},
      /spec.apps.api.calls\[0\].to: .* api → cart → api/,
    ],
    [{ web: calling('web') }, {}, /web → web/],
    [{ web: {} }, { backends: { web: {} } }, /spec.backends.web: web names both an app and a backend/],
    [{ web: {} }, { manifests: [deployment('db')], backends: { db: {} } }, /db names both/],
    [{ web: {} }, { timeline: [{ at: 1, backend: { name: 'web' } }] }, /timeline\[0\].backend.name: web names both/],
    [
      { web: {} },
      { timeline: [{ at: 1, app: { name: 'web', ...calling('db') } }] },
      /timeline\[0\].app.calls\[0\].to: No work/,
    ],
    [
      { web: calling('api'), api: {} },
      { timeline: [{ at: 1, app: { name: 'api', ...calling('web') } }] },
      /api → web → api/,
    ],
    [
      { web: {} },
      {
        timeline: [
          { at: 9, backend: { name: 'db' } },
          { at: 1, app: { name: 'web', ...calling('db') } },
        ],
      },
      /timeline\[1\].*named db/,
    ],
    [{ web: { metrics: { m: 'inflight' } } }, {}, /Did you mean inFlight\?/],
  ])('in a file is refused with its place and cause: %#', (apps, spec, message) => {
    expect(() => scenarioOf(apps, spec)).toThrow(message);
  });

  test('during a run changes nothing, and says why', () => {
    const run = start({ web: { load: 10, ...calling('api') }, api: {} }, { backends: { db: {} } });
    const [apply] = buildScenario({}, deployment('db')).manifests;
    run.act(
      { app: { name: 'api', ...calling('web') } },
      { app: { name: 'api', ...calling('x') } },
      { backend: { name: 'api' } },
      { apply },
    );
    expect(run.feed()).toMatch(/api → web → api[^]*is named x[^]*api names both[^]*db names both/);
    expect(values(run, 'servedPercent/web', 'load/api')).toEqual([100, 10]);
  });

  test('to an app that is deleted fails, until the app is back', () => {
    const run = start({ web: { load: 10, ...calling('api') }, api: {} });
    run.act({ delete: { kind: 'Deployment', name: 'api' } });
    expect(run.feed()).toMatch(/api was deleted, but is still in the calls of web/);
    expect([run.value('servedPercent/web'), bottleneck(run, 'web').limit]).toEqual([0, 'missing']);
    run.act({ apply: run.scenario.manifests[1] });
    expect(run.to(60).value('servedPercent/web')).toBe(100);
  });
});

function warningsOf(code, spec) {
  const documents = [
    { apiVersion: 'scalescope/v1', kind: 'Scenario', metadata: { name: 'x' }, spec },
    deployment('web'),
    deployment('api'),
  ];
  const { notes } = readScenario([
    { name: 'x.yaml', text: documents.map((each) => JSON.stringify(each)).join('\n---\n') },
  ]);
  return notes.filter((note) => note.code === code).map(({ values }) => values);
}

test('a bare number that looks like milliseconds gets a warning', () => {
  const apps = { web: { waitPerRequest: 2, calls: [{ to: 'db', timeout: 500 }] } };
  expect(warningsOf('bare-seconds', { apps, backends: { db: { latency: 50 } } })).toEqual([
    { found: 500 },
    { found: 50 },
  ]);
});

test('connections to a workload get a warning, and those to a backend do not', () => {
  const apps = { web: { calls: ['api', 'db'].map((to) => ({ to, connections: 5 })) } };
  expect(warningsOf('connections-to-app', { apps, backends: { db: {} } })).toEqual([{ to: 'api' }]);
});
