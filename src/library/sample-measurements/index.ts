import cpu from './cpu.csv?raw';
import load from './load.csv?raw';
import memory from './memory.csv?raw';
import replicas from './replicas.csv?raw';
import scenario from './shop.yaml?raw';

/** The tables are written by `npm run sample-measurements`. */
export const SAMPLE = { scenario, load, cpu, memory, replicas };
