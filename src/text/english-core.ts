import { analysis } from './en/analysis';
import { common } from './en/common';
import { clusterControls } from './en/controls-cluster';
import { panel } from './en/controls-panel';
import { gestures } from './en/gestures';
import { gke } from './en/gke';
import { engineDiffers, linkFailures } from './en/input-links';
import { inspector } from './en/inspector';
import { lessons } from './en/lessons';
import { library } from './en/library';
import { shell } from './en/shell';
import { stage } from './en/stage';
import { why } from './en/why';
import { workshop } from './en/workshop';

/** The texts that the first screen loads. */
export const englishCore = {
  analysis,
  common,
  gestures,
  gke,
  inspector,
  lessons,
  library,
  shell,
  stage,
  why,
  workshop,
  controls: { panel, cluster: clusterControls.cluster },
  input: { engineDiffers, linkFailures },
};

export type CoreCatalog = typeof englishCore;
