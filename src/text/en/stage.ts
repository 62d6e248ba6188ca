import { charts } from './stage-charts';
import { graph } from './stage-graph';
import { timeline } from './stage-timeline';

export const stage = { graph, charts, timeline };
