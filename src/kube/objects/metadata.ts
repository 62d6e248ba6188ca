import { blankable, labelKeyField, labelValueField, nameField, shortNameField, textMatching } from '../schema/fields';
import { LIMITS } from '../schema/limits';
import { IGNORED, ignored, unsimulated } from '../schema/prune';
import { z } from '../schema/zod';
import { ANNOTATION } from '../well-known';

export const SIMULATED_ANNOTATIONS: readonly string[] = Object.values(ANNOTATION);

/** As the API server reads labels: a number or boolean needs quotes. */
export const strictLabelsField = z.record(labelKeyField, labelValueField);

const isReplicaCount = (text: string): boolean => /^\d+$/.test(text) && Number(text) <= LIMITS.replicas;

const annotationsField = z
  .object({
    ...Object.fromEntries(SIMULATED_ANNOTATIONS.map((key) => [key, z.string().optional()])),
    [ANNOTATION.kedaPausedReplicas]: textMatching(isReplicaCount, 'replicaCount').optional(),
    ...unsimulated('cluster-autoscaler.kubernetes.io/enable-ds-eviction kubernetes.io/config.mirror'),
  })
  .catchall(IGNORED) as z.ZodType<Record<string, string>>;

const commonFields = {
  labels: strictLabelsField.optional(),
  annotations: annotationsField.optional(),
  ...ignored(`generateName uid resourceVersion generation creationTimestamp deletionTimestamp selfLink finalizers
    deletionGracePeriodSeconds ownerReferences managedFields clusterName`),
};

function withoutEmptyAnnotations<T extends { annotations?: object }>(metadata: T): T {
  if (Object.keys(metadata.annotations ?? {}).length === 0) delete metadata.annotations;
  return metadata;
}

export const metadataField = z
  .strictObject({ name: nameField, namespace: blankable(shortNameField), ...commonFields })
  .overwrite(withoutEmptyAnnotations);

/** Charts often give a namespace to objects that have none. */
export const clusterWideMetadataField = z
  .strictObject({ name: nameField, ...commonFields, ...ignored('namespace') })
  .overwrite(withoutEmptyAnnotations);

export const templateMetadataField = z
  .strictObject({ ...commonFields, ...ignored('name namespace') })
  .overwrite(withoutEmptyAnnotations);

export type Metadata = z.infer<typeof metadataField>;
