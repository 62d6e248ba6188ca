import { readFileSync, writeFileSync } from 'node:fs';

// Writes src/kube/time-zones.json from the system's IANA database (the tzdata package), which is in the public domain.

const DATABASE = '/usr/share/zoneinfo';

const index = readFileSync(`${DATABASE}/tzdata.zi`, 'utf8');
const names = [...index.matchAll(/^(?:Z|L \S+) (\S+)/gm)].map(([, name = '']) => name).toSorted();
const zonesByRule: Record<string, string> = {};
for (const name of names.filter((each) => each !== 'Factory')) {
  // A compiled zone ends with its present rule, as a POSIX TZ string.
  const rule = readFileSync(`${DATABASE}/${name}`, 'latin1').trimEnd().split('\n').at(-1) ?? '';
  zonesByRule[rule] = `${zonesByRule[rule] ?? ''} ${name}`.trim();
}
const version = /^# version (\S+)/.exec(index)?.[1];
writeFileSync('src/kube/time-zones.json', `${JSON.stringify({ version, zonesByRule }, null, 2)}\n`);
