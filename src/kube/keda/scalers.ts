// Where each of KEDA's scalers takes its target, as of KEDA 2.20.

export interface ScalerEntry {
  /** The first of these that is given is the target. */
  keys: readonly string[];
  /** Absent where the target is required. */
  defaultTarget?: number;
  /** By default `activation` and the target's key: `activationQueueLength`. */
  activationKey?: string;
  defaultActivation?: number;
  /** It counts waiting messages or jobs. */
  isQueue?: true;
  /** It reads a cloud's monitoring service, and has that service's delay. */
  isDelayed?: true;
  /** It asks for no more replicas than there are partitions. */
  isPartitioned?: true;
}

const takes = (keys: string, defaultTarget?: number): ScalerEntry => ({ keys: keys.split(' '), defaultTarget });
const queue = (keys: string, defaultTarget?: number): ScalerEntry => ({ ...takes(keys, defaultTarget), isQueue: true });

/** Each row serves the types that it names. */
const ROWS: Record<string, ScalerEntry> = {
  'gcp-pubsub': { ...queue('value subscriptionSize', 10), activationKey: 'activationValue', isDelayed: true },
  'gcp-cloudtasks': { ...queue('value', 100), isDelayed: true },
  'gcp-stackdriver': { ...takes('targetValue', 5), isDelayed: true },
  'gcp-storage': queue('targetObjectCount', 100),
  'gcp-spanner': { ...takes('targetValue', 5), activationKey: 'activationValue' },
  'kafka apache-kafka liiklus': { ...queue('lagThreshold', 10), isPartitioned: true },
  'nats-jetstream stan': queue('lagThreshold', 10),
  rabbitmq: { ...queue('value queueLength', 20), activationKey: 'activationValue' },
  pulsar: queue('msgBacklogThreshold', 10),
  activemq: queue('targetQueueSize', 10),
  'artemis-queue': { ...queue('queueLength', 10), defaultActivation: 10 },
  temporal: queue('targetQueueSize', 5),
  beanstalkd: queue('value'),
  ibmmq: queue('queueDepth', 20),
  nsq: queue('depthThreshold', 10),
  'redis redis-cluster redis-sentinel': queue('listLength', 5),
  'redis-streams redis-cluster-streams redis-sentinel-streams': {
    ...queue('lagCount pendingEntriesCount streamLength', 5),
    activationKey: 'activationLagCount',
  },
  'solace-event-queue': queue('messageCountTarget messageReceiveRateTarget messageSpoolUsageTarget'),
  'solace-direct-messaging': takes('aggregatedClientTxMsgRateTarget aggregatedClientAverageTxMsgRateTarget'),
  'aws-sqs-queue azure-queue': queue('queueLength', 5),
  'aws-kinesis-stream aws-dynamodb-streams': queue('shardCount', 2),
  'aws-cloudwatch huawei-cloudeye': { ...takes('targetMetricValue'), isDelayed: true },
  'azure-servicebus': queue('messageCount', 5),
  'azure-eventhub': { ...queue('unprocessedEventThreshold', 64), isPartitioned: true },
  'azure-blob': queue('blobCount', 5),
  'azure-pipelines': queue('targetPipelinesQueueLength', 1),
  'azure-monitor azure-app-insights': { ...takes('targetValue'), isDelayed: true },
  'openstack-swift': queue('objectCount', 2),
  'github-runner': queue('targetWorkflowQueueLength', 1),
  'forgejo-runner': queue('targetValue', 1),
  'selenium-grid': { ...queue('targetValue', 1), activationKey: 'activationThreshold' },
  'prometheus loki new-relic dynatrace sumologic predictkube azure-data-explorer azure-log-analytics openstack-metric':
    takes('threshold'),
  graphite: takes('threshold', 100),
  influxdb: takes('thresholdValue'),
  datadog: takes('targetValue queryValue'),
  'mysql mongodb couchdb arangodb': takes('queryValue'),
  'postgresql cassandra clickhouse solr': takes('targetQueryValue'),
  'metrics-api mssql aws-dynamodb elasticsearch elastic-forecast opensearch kubernetes-resource splunk-observability':
    takes('targetValue'),
  'splunk solarwinds': { ...takes('targetValue'), activationKey: 'activationValue' },
  'etcd kubernetes-workload cpu memory': takes('value'),
  cron: takes('desiredReplicas'),
};

const SCALERS = new Map(Object.entries(ROWS).flatMap(([types, row]) => types.split(' ').map((type) => [type, row])));

export const SCALER_TYPES: readonly string[] = [...SCALERS.keys()].toSorted();

/** A scaler that is not listed, such as `external`, has no default. Any listed scaler's key may give its target. */
const UNKNOWN: ScalerEntry = {
  keys: [...new Set(['targetValue', 'value', 'threshold', ...Object.values(ROWS).flatMap(({ keys }) => keys)])],
};

export const TARGET_KEYS = UNKNOWN.keys;

export const scalerOf = (type: string): ScalerEntry => SCALERS.get(type) ?? UNKNOWN;

export const activationKeyOf = (key: string): string => `activation${key.charAt(0).toUpperCase()}${key.slice(1)}`;

/** How many partitions `partitionLimitation` names, as in `1,2,10-20`; null if it is malformed. */
export function countPartitions(list: string): number | null {
  const ranges = list.split(',').map((part) => /^\s*(\d{1,6})\s*(?:-\s*(\d{1,6})\s*)?$/.exec(part));
  const sizes = ranges.map((range) => (range ? Number(range[2] ?? range[1]) - Number(range[1]) + 1 : 0));
  return sizes.every((size) => size > 0) ? sizes.reduce((sum, size) => sum + size) : null;
}
