import type { ReactNode } from 'react';
import { DEFAULT_CLASS, withGkeClasses } from '../../../../gke/storage-classes';
import { useField } from '../../../kit/form/context';
import { listOf } from '../../../kit/form/draft';
import { TextField } from '../../../kit/form/fields';
import { ListField, Row } from '../../../kit/form/groups';
import type { Manifest } from '../../../../kube/kinds';
import { useFullText } from '../../../state/full-text';

/** In the scope of a StatefulSet's spec. */
export function DiskFields({ manifests }: { manifests: readonly Manifest[] }): ReactNode {
  const { form } = useFullText().volumes;
  const count = listOf(useField('volumeClaimTemplates').value).length;
  const classes = withGkeClasses(manifests.filter((manifest) => manifest.kind === 'StorageClass'));
  const newItem = {
    metadata: { name: count === 0 ? 'data' : `data${count + 1}` },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '10Gi' } } },
  };
  return (
    <ListField at="volumeClaimTemplates" text={form.disks} newItem={newItem}>
      <Row>
        <TextField at="metadata.name" text={form.name} />
        <TextField at="spec.resources.requests.storage" text={form.size} placeholder="10Gi" />
        <TextField
          at="spec.storageClassName"
          text={form.storageClass}
          placeholder={DEFAULT_CLASS}
          suggestions={classes.map(({ metadata }) => metadata.name)}
        />
      </Row>
    </ListField>
  );
}
