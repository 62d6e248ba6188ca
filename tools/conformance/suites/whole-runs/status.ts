export interface ObjectWithStatus {
  kind: string;
  status?: {
    succeeded?: number;
    failed?: number;
    conditions?: { type: string; status: string; reason?: string }[];
  };
}

const CONDITIONS = ['Progressing', 'Suspended', 'Complete', 'Failed'];

/** What counts cannot show of a Job or Deployment. Real objects and the console's are both read with this. */
export function statusOf({ kind, status = {} }: ObjectWithStatus): string {
  const { succeeded = 0, failed = 0, conditions = [] } = status;
  const shown = conditions
    .filter(({ type, status: holds }) => CONDITIONS.includes(type) && (holds === 'True' || type === 'Progressing'))
    .map(({ type, reason }) => `${type}=${reason}`);
  return [...(kind === 'Job' ? [`succeeded=${succeeded}`, `failed=${failed}`] : []), ...shown].join(' ');
}
