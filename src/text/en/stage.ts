import { charts } from './stage-charts';
import { graph } from './stage-graph';
import { pools } from './stage-pools';
import { timeline } from './stage-timeline';

export const stage = { graph, pools, charts, timeline };
