/** An answer for one app, or without `app` for all that it can apply to. */
export interface Answer {
  app?: string;
  value: string;
}

/** The user's answers about usage. Later answers win. */
export interface UsageChoices {
  /** When `kubectl top` was run. */
  moments?: Answer[];
  /** Which container takes the load. */
  containers?: Answer[];
  /** Whose proposed calls are accepted unless `calls` says otherwise. `imported` leaves out a scenario file's own apps. */
  acceptsCalls?: 'all' | 'imported';
  /** Whether each proposed call is accepted, by `callKey`. */
  calls?: Record<string, boolean>;
}

/** A call that the manifests suggest. */
export interface CallProposal {
  from: string;
  to: string;
  isAccepted: boolean;
  /** Only a ConfigMap with the addresses of many apps suggests it, so it is not accepted unless chosen. */
  isFromList: boolean;
  obstacle: 'cycle' | 'loadGiven' | 'generator' | null;
}

export const callKey = ({ from, to }: Pick<CallProposal, 'from' | 'to'>): string => `${from}>${to}`;

/** What could be chosen for one import. */
export interface UsageReading {
  /** The measured apps whose load varies. */
  varying: string[];
  /** The apps with several containers. */
  containers: { app: string; names: string[]; serving: string }[];
}

/** Such a question blocks the run, since a guess would look like a result. */
export const isUsageQuestion = ({ code }: { code: string }): boolean =>
  code === 'usage-which-moment' || code === 'usage-which-container' || code === 'usage-not-measured';

/** An answer that names the app outranks a general one. */
export const answerFor = (app: string, answers: Answer[] = []): string | undefined =>
  (answers.findLast((each) => each.app === app) ?? answers.findLast((each) => each.app === undefined))?.value;
