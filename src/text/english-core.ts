import type { Language } from '../scenario/lesson/words';
import { analysis } from './en/analysis';
import { common } from './en/common';
import { panel } from './en/controls-panel';
import { cluster } from './en/controls-settings';
import { gestures } from './en/gestures';
import { gke } from './en/gke';
import { engineDiffers, linkFailures } from './en/input-links';
import { inspector } from './en/inspector';
import { gallery } from './en/lessons-gallery';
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
  library,
  shell,
  stage,
  why,
  workshop,
  controls: { panel, cluster },
  lessons: { language: 'en' as Language, gallery },
  input: { engineDiffers, linkFailures },
};

export type CoreCatalog = typeof englishCore;
