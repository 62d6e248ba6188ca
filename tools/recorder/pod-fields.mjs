// Usage: node pod-fields.mjs [FIRST_PORT]
// Lists every field of a pod's spec, with its type, from the API server's OpenAPI document.
import { writeFileSync } from 'node:fs';
import { startCluster } from './lib/cluster.mjs';

const cluster = await startCluster(Number(process.argv[2] ?? 21000));
const { gitVersion } = await cluster.api('GET', '/version');
const { schemas } = (await cluster.api('GET', '/openapi/v3/api/v1')).components;

function fieldsOf(schema, path) {
  const reference = schema.$ref ?? schema.allOf?.[0].$ref;
  if (reference) return fieldsOf(schemas[reference.split('/').at(-1)], path);
  if (schema.type === 'array') return fieldsOf(schema.items, `${path}[]`);
  if (!schema.properties) return [`${path} ${schema.type ?? 'string'}`];
  return Object.entries(schema.properties).flatMap(([name, field]) => fieldsOf(field, path ? `${path}.${name}` : name));
}

const lines = [`# PodSpec in Kubernetes ${gitVersion}`, ...fieldsOf(schemas['io.k8s.api.core.v1.PodSpec'], '')];
writeFileSync(new URL('../../fixtures/conformance/pod-fields.txt', import.meta.url), `${lines.join('\n')}\n`);
process.exit(0);
