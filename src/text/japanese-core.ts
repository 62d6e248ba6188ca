import type { CoreCatalog } from './english-core';
import { analysis } from './ja/analysis';
import { common } from './ja/common';
import { clusterControls } from './ja/controls-cluster';
import { panel } from './ja/controls-panel';
import { gestures } from './ja/gestures';
import { gke } from './ja/gke';
import { engineDiffers, linkFailures } from './ja/input-links';
import { inspector } from './ja/inspector';
import { lessons } from './ja/lessons';
import { library } from './ja/library';
import { shell } from './ja/shell';
import { stage } from './ja/stage';
import { why } from './ja/why';
import { workshop } from './ja/workshop';

export const japaneseCore: CoreCatalog = {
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
