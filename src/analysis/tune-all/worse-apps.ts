import type { StressResult } from './stress';

/** An app that failed a test before counts as newly failed if it now loses this many more points. */
const MUCH_WORSE_POINTS = 5;

export const isWorseThan = (before: StressResult | null, app: string, served: number): boolean =>
  !before?.failedApps.includes(app) || served < (before.servedByApp[app] ?? 0) - MUCH_WORSE_POINTS;

/** The apps that fail a test only in `after`, or much worse. Each is compared with itself, so that none hides another. */
export const worseApps = (before: StressResult | null, after: StressResult | null): string[] =>
  after?.failedApps.filter((app) => isWorseThan(before, app, after.servedByApp[app] ?? 0)) ?? [];
