import { ca } from './ca';
import { controls } from './controls';
import { data } from './data';
import { hpa } from './hpa';
import { input } from './input';
import { kubectl } from './kubectl';
import { lessons } from './lessons';
import { scheduler } from './scheduler';
import { volumes } from './volumes';
import { vpa } from './vpa';
import { terms } from './workshop-glossary';
import { world } from './world';

/** The sections that the first screen does without: explanations, forms, the importer and the console. */
export const details = { ca, controls, data, hpa, input, kubectl, lessons, scheduler, terms, volumes, vpa, world };
