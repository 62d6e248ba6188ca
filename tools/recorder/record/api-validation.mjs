// Submits each manifest as a dry run with strict field validation, as kubectl does by default.
import { isDeepStrictEqual } from 'node:util';

const RESOURCES = {
  Deployment: 'deployments',
  HorizontalPodAutoscaler: 'horizontalpodautoscalers',
  PodDisruptionBudget: 'poddisruptionbudgets',
};

export default async function record(cluster, cases) {
  const results = [];
  for (const input of cases) {
    const { manifest } = input;
    const path = `/apis/${manifest.apiVersion}/namespaces/default/${RESOURCES[manifest.kind]}?fieldValidation=Strict`;
    const { code, body, warnings } = await cluster.request('POST', `${path}&dryRun=All`, manifest);
    const expect = {
      accepted: code === 201,
      code,
      warnings: warnings.length ? warnings.map((line) => JSON.parse(line.replace(/^299 - /, ''))) : undefined,
    };
    if (expect.accepted) expect.spec = body.spec;
    else if (body.details?.causes)
      expect.causes = body.details.causes.filter(
        (cause, i, all) => all.findIndex((other) => isDeepStrictEqual(cause, other)) === i,
      );
    else expect.message = body.message ?? body;

    // An autoscaling/v1 object is also stored for a moment, to read it back as the controller would.
    if (expect.accepted && manifest.apiVersion === 'autoscaling/v1') {
      const asV2 = `/apis/autoscaling/v2/namespaces/default/horizontalpodautoscalers/${manifest.metadata.name}`;
      await cluster.api('POST', path, manifest);
      expect.specAsV2 = (await cluster.api('GET', asV2)).spec;
      await cluster.api('DELETE', asV2);
    }
    results.push({ ...input, expect });
  }
  return results;
}
