import { runHash } from '../engine/run-hash';
import { viewCluster, viewPod } from '../engine/views/cluster-view';
import { seriesOf } from '../engine/views/sample';
import { disksOf } from '../engine/volumes/report';
import { encodeLink } from '../scenario/link';
import { attempt } from './attempt';
import { findByName } from './find-by-name';
import { Player } from './player';
import type { EngineApi } from './protocol';
import { firstOf, MOST_LISTED_PODS, tableScope } from './scopes';

export function createEngineApi(): EngineApi {
  const player = new Player();
  return {
    connect(onFrame, onFailure) {
      player.listener = { onFrame, onFailure };
    },
    load: (scenario, time) => player.load(scenario, time),
    act(changes) {
      const result = attempt(player.run, changes);
      player.refresh();
      return result;
    },
    async effects(changes) {
      const { effectOf } = await import('./effects');
      return changes.map((change) => effectOf(player.run.world, change));
    },
    play: (speed) => player.play(speed),
    pause: () => player.pause(),
    pauseAt(time) {
      player.pauseAt = time;
    },
    seek: (time) => player.seek(time),
    restart: () => player.returnTo(0),
    nextDecision: () => player.nextDecision(),
    inspect(subject) {
      player.frames.subject = subject;
      player.refresh();
    },
    zoom(range) {
      player.frames.range = range;
      player.refresh();
    },
    chart(owners) {
      player.frames.charted = owners;
      player.refresh();
    },
    watch(pool, zone, slots) {
      player.frames.visible.set(`${pool}/${zone}`, { pool, zone, slots: new Set(slots) });
      player.refresh();
    },
    find: (text) => findByName(player.run.world, text),
    wholeView: () => viewCluster(player.run.world, tableScope(player.run.world)),
    podsOf: (app) => firstOf(player.run.world.workloads.get(app)?.pods ?? [], MOST_LISTED_PODS).map(viewPod),
    disksOf(name) {
      const pod = player.run.world.pods.get(name);
      return pod ? disksOf(player.run.world, pod) : [];
    },
    link: (name, origin) => encodeLink({ scenario: { ...player.run.scenario, name }, time: 0, origin }),
    series: () => seriesOf(player.run.furthest),
    runHash: () => runHash(player.run.world),
    kubectl: async (line, language = 'en') =>
      (await import('./console')).answer(() => player.run.world, line, language),
    completeKubectl: async (line) => (await import('./console')).completeKubectl(player.run.world, line),
    async examine(checks, from, to) {
      const { examine } = await import('../grading/checks');
      return player.run.world.time === to ? examine(player.run.world, checks, from) : null;
    },
    async differencesFrom(intended, at) {
      const { differencesFrom } = await import('../grading/differences');
      return player.run.world.time === at ? differencesFrom(intended, player.run.world) : null;
    },
    gradeLesson: async (scenario) => (await import('../grading/lesson')).gradeLesson(scenario),
    gradeChallenge: async (...args) => (await import('../grading/challenge')).gradeChallenge(...args),
    gradeAttempt: async (...args) => (await import('../grading/challenge')).gradeAttempt(...args),
    withSetupInPlace: async (...args) => (await import('../grading/setup')).withSetupInPlace(...args),
    readSeries: async (...args) => (await import('../grading/lesson')).readSeries(...args),
    visibility: () => player.run.world.history.visibility.map(({ payload }) => payload),
  };
}
