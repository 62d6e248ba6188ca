import { exposeToPage } from './expose';
import { compareRuns } from '../analysis/compare';
import { fitFiles } from '../analysis/fit/fit-files';
import { reportRun } from '../analysis/report';
import { tuneAll } from '../analysis/tune-all/tune-all';
import { openCandidate, runTrial, surveyScenario } from '../analysis/tune/trials';

const api = { fitFiles, reportRun, compareRuns, surveyScenario, runTrial, openCandidate, tuneAll };

/** Each call runs to its end, so it is cancelled by ending the worker. */
export type AnalysisApi = typeof api;

exposeToPage(api);
