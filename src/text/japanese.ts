import type { Catalog } from './catalog';
import { analysis } from './ja/analysis';
import { ca } from './ja/ca';
import { common } from './ja/common';
import { controls } from './ja/controls';
import { data } from './ja/data';
import { gestures } from './ja/gestures';
import { gke } from './ja/gke';
import { hpa } from './ja/hpa';
import { input } from './ja/input';
import { inspector } from './ja/inspector';
import { kubectl } from './ja/kubectl';
import { lessons } from './ja/lessons';
import { library } from './ja/library';
import { scheduler } from './ja/scheduler';
import { shell } from './ja/shell';
import { stage } from './ja/stage';
import { volumes } from './ja/volumes';
import { vpa } from './ja/vpa';
import { why } from './ja/why';
import { workshop } from './ja/workshop';
import { world } from './ja/world';

export const japanese: Catalog = {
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
