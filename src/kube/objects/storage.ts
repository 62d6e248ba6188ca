import { blankable, labelKeyField, nameField, positiveQuantityField, textField, unquoted } from '../schema/fields';
import { IGNORED, ignored } from '../schema/prune';
import { z } from '../schema/zod';
import { metadataField, templateMetadataField } from './metadata';
import { labelSelectorField, nodeSelectorField } from './placement';

const accessModesField = z.array(z.enum(['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOncePod'])).min(1);
const sizeField = z.object({ storage: positiveQuantityField }).catchall(IGNORED);

export const claimSpec = z.strictObject({
  accessModes: accessModesField,
  resources: z.strictObject({ requests: sizeField, ...ignored('limits') }),
  /** Left out, it means the default class. Empty, it means none. */
  storageClassName: z.string().optional(),
  volumeName: blankable(nameField),
  selector: labelSelectorField.optional(),
  ...ignored('volumeMode dataSource dataSourceRef volumeAttributesClassName'),
});

export const claimTemplateField = z.strictObject({
  metadata: metadataField,
  spec: claimSpec,
  ...ignored('apiVersion kind status'),
});

const retentionField = z.enum(['Retain', 'Delete']);
export const retentionPolicyField = z
  .strictObject({ whenDeleted: retentionField, whenScaled: retentionField })
  .partial();

/** The sources of a pod's volume that need a claim. */
export const claimSources = {
  persistentVolumeClaim: z.strictObject({ claimName: textField, ...ignored('readOnly') }).optional(),
  ephemeral: z
    .strictObject({
      volumeClaimTemplate: z.strictObject({ metadata: templateMetadataField.optional(), spec: claimSpec }),
    })
    .optional(),
};

/** Every other source, such as `nfs`, is dropped: only a disk has a bearing on scheduling. */
export const persistentVolumeSpec = z
  .object({
    accessModes: accessModesField,
    capacity: sizeField,
    storageClassName: z.string().optional(),
    persistentVolumeReclaimPolicy: z.enum(['Retain', 'Delete', 'Recycle']).optional(),
    claimRef: z.object({ name: textField, namespace: z.string().optional() }).catchall(IGNORED).optional(),
    nodeAffinity: z.strictObject({ required: nodeSelectorField }).optional(),
    csi: z.object({ driver: textField, volumeHandle: textField }).catchall(IGNORED).optional(),
    gcePersistentDisk: z.object({ pdName: textField }).catchall(IGNORED).optional(),
  })
  .catchall(IGNORED);

const parameterField = unquoted(z.string()).optional();

export const storageClassFields = {
  provisioner: textField,
  parameters: z
    .object({
      type: parameterField,
      'replication-type': parameterField,
      'use-allowed-disk-topology': parameterField,
      zone: parameterField,
      zones: parameterField,
    })
    .catchall(IGNORED)
    .optional(),
  volumeBindingMode: z.enum(['Immediate', 'WaitForFirstConsumer']).optional(),
  allowedTopologies: z
    .array(
      z.strictObject({
        matchLabelExpressions: z.array(z.strictObject({ key: labelKeyField, values: z.array(z.string()).min(1) })),
      }),
    )
    .optional(),
  reclaimPolicy: retentionField.optional(),
  allowVolumeExpansion: z.boolean().optional(),
  ...ignored('mountOptions'),
};

export type ClaimSpec = z.infer<typeof claimSpec>;
export type RetentionPolicy = z.infer<typeof retentionPolicyField>;
