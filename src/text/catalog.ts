import { analysis } from './en/analysis';
import { ca } from './en/ca';
import { common } from './en/common';
import { controls } from './en/controls';
import { data } from './en/data';
import { gestures } from './en/gestures';
import { gke } from './en/gke';
import { hpa } from './en/hpa';
import { input } from './en/input';
import { inspector } from './en/inspector';
import { kubectl } from './en/kubectl';
import { lessons } from './en/lessons';
import { library } from './en/library';
import { scheduler } from './en/scheduler';
import { shell } from './en/shell';
import { stage } from './en/stage';
import { volumes } from './en/volumes';
import { vpa } from './en/vpa';
import { why } from './en/why';
import { workshop } from './en/workshop';
import { world } from './en/world';

/** Every text that a person reads: a string, or a function from values to a string. */
export const english = {
  common,
  hpa,
  vpa,
  ca,
  scheduler,
  volumes,
  world,
  gke,
  input,
  data,
  kubectl,
  library,
  lessons,
  shell,
  controls,
  inspector,
  stage,
  gestures,
  why,
  analysis,
  workshop,
};

/** Another language is another value of this type, so a missing or mistyped message does not compile. */
export type Catalog = typeof english;
