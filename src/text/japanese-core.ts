import type { CoreCatalog } from './english-core';
import { analysis } from './ja/analysis';
import { common } from './ja/common';
import { panel } from './ja/controls-panel';
import { cluster } from './ja/controls-settings';
import { gestures } from './ja/gestures';
import { gke } from './ja/gke';
import { engineDiffers, linkFailures } from './ja/input-links';
import { inspector } from './ja/inspector';
import { gallery } from './ja/lessons-gallery';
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
  library,
  shell,
  stage,
  why,
  workshop,
  controls: { panel, cluster },
  lessons: { language: 'ja', gallery },
  input: { engineDiffers, linkFailures },
};
