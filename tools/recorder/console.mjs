// Compares the console with real kubectl. See README.md in this folder.
import { readFileSync, writeFileSync } from 'node:fs';
import { RESOURCES } from '../../src/kubectl/kinds.ts';
import { parseScenario, Run } from '../../tests/support/run.ts';
import { CUSTOM_KINDS, startMirror } from './console/mirror.mjs';
import { comparable } from './console/comparable.mjs';
import { askConsole, formatEntry, parseTranscript } from './console/transcript.mjs';
import { range } from './lib/util.mjs';

const TESTS = new URL('../../tests/console/', import.meta.url);
const SHOWN_OF_A_KIND = 3;

const mirror = await startMirror(Number(process.env.PORT ?? 21100));
const totals = { objects: 0, refused: 0, commands: 0, excused: 0, differing: 0 };

async function load({ world }) {
  const refusals = await mirror.load(world);
  for (const refusal of refusals) console.log(`REFUSED ${refusal}`);
  totals.objects += RESOURCES.flatMap((resource) => resource.list(world)).length;
  totals.refused += refusals.length;
}

/** The lines that only one of them has; all lines if it is only their order that differs. */
function differences(real, ours) {
  const only = (mark, lines, others) => lines.filter((line) => !others.includes(line)).map((line) => `${mark} ${line}`);
  const lines = [...only('real', real, ours), ...only('ours', ours, real)];
  return (lines.length > 0 ? lines : [...only('real', real, []), ...only('ours', ours, [])]).join('\n');
}

/** Runs the command in both, and prints how their answers differ. */
async function compare(run, { line, excuse }, triesLeft = 3) {
  const real = await mirror.kubectl(line);
  const [began, ended] = real.late;
  const attempts = range(ended - began + 1).map((seconds) => {
    const ours = askConsole(run.world, line, began + seconds);
    return { late: began + seconds, ours, texts: comparable(line, real, ours) };
  });
  const agreeing = attempts.find(({ texts }) => texts[0] === texts[1]);
  // Ages may have ticked halfway through the output.
  if (!agreeing && ended > began && triesLeft > 0 && /^(get|describe|events)/.test(line))
    return compare(run, { line, excuse }, triesLeft - 1);
  const { late, ours, texts } = agreeing ?? attempts[0];
  totals.commands++;
  if (!agreeing && excuse) totals.excused++;
  if (!agreeing && !excuse) {
    totals.differing++;
    console.log(`DIFFERS ${line}\n${differences(...texts.map((text) => text.split('\n')))}`);
  }
  return { answer: { ...real, late }, changes: ours.changes };
}

async function recordTranscript() {
  const scenario = parseScenario(readFileSync(new URL('cluster.yaml', TESTS), 'utf8'));
  const start = () => new Run(scenario).to(scenario.duration);
  const file = new URL('transcript.txt', TESTS);
  const recorded = [];
  let run = start();
  let touched = false;
  await load(run);
  for (const entry of parseTranscript(readFileSync(file, 'utf8'))) {
    if (touched && !entry.continues) {
      run = start();
      touched = false;
      await mirror.restore();
    }
    const { answer, changes } = await compare(run, entry);
    touched ||= !/^(get|describe|events|top|rollout history)/.test(entry.line);
    run.act(...changes);
    recorded.push(formatEntry({ ...entry, ...answer }));
  }
  writeFileSync(file, recorded.join('\n'));
}

function readingCommands(world) {
  const perKind = RESOURCES.flatMap((resource) => {
    const { kind, plural } = resource;
    const items = resource.list(world);
    const unlike = new Map(items.map((item) => [`${item.namespace} ${item.cells(false).slice(0, 2).join()}`, item]));
    const some = [...unlike.values()]
      .slice(0, SHOWN_OF_A_KIND)
      .map(({ name, namespace = 'default' }) => `${plural} ${name} -n ${namespace}`);
    const descriptions = kind === 'Event' ? [] : some.map((object) => `describe ${object}`);
    if (items.length === 0 || CUSTOM_KINDS.includes(kind)) return descriptions;
    const table = `get ${plural} -A --show-labels${kind === 'Node' ? '' : ' -o wide'}`;
    return [table, ...some.map((object) => `get ${object} -o yaml`), ...descriptions];
  });
  return ['get all -A', 'events -A', ...perKind];
}

async function compareScenario(path) {
  const scenario = parseScenario(readFileSync(path, 'utf8'));
  const run = new Run(scenario);
  for (const time of [Math.floor(scenario.duration / 4), scenario.duration]) {
    console.log(`${path} at ${time}s`);
    await load(run.to(time));
    for (const line of readingCommands(run.world)) await compare(run, { line });
  }
}

const paths = process.argv.slice(2);
if (paths.length === 0) await recordTranscript();
for (const path of paths) await compareScenario(path);
console.log(totals);
process.exit(totals.refused + totals.differing > 0 ? 1 : 0);
