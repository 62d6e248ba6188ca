/** Names of Kubernetes, Google Cloud and the keyboard, and units: what Japanese leaves in Latin letters. */
const KEPT = new Set(
  `Pod Deployment Rollout Job Namespace Secret Scenario Node Pending Ready Readiness Init Taint Toleration Spot Kill
  Recommender Updater Off Initial Auto Recreate Never Max Disabled Equal Exists In Gt Lt Object External
  Cordon cordon pull kind effect strategy behavior replicas balanced price priority unknown cpu memory default env volumes
  true false ceil cron kubectl gcloud Kubernetes Google Cloud Compute Engine Logging Monitoring Autopilot Terraform Standard
  Grafana Prometheus Helm Scalescope English Mac Ctrl Shift Enter Tab Space Esc rps ms msg pt Gi Mi s m h`.split(/\s+/),
);

const TOKEN = /[\w$][\w\-./:=|]*/g;
// A word in one case, or with a capital first. Acronyms, camelCase and anything with a digit or a hyphen are names.
const PLAIN_WORD = /^([A-Za-z][a-z]*)[.:]?$/;

/** The English words in a text that should be Japanese, other than those in `names`. */
export function strayEnglish(text: string, names: ReadonlySet<string> = new Set()): string[] {
  return (text.match(TOKEN) ?? [])
    .flatMap((token) => PLAIN_WORD.exec(token)?.[1] ?? [])
    .filter((word) => word.length > 1 && !KEPT.has(word) && !names.has(word));
}

/** The words that a scenario's author chose: field names, and values that are not prose. */
export function namesIn(scenario: object): Set<string> {
  return new Set(JSON.stringify(scenario).match(/(?<=")[A-Za-z]+(?=")/g));
}
