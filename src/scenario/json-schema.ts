import { KIND_NAMES, MANIFEST_SCHEMAS, type Kind } from '../kube/kinds';
import { fieldsAt, isFields, type Fields } from '../kube/schema/plain-data';
import { z } from '../kube/schema/zod';
import { ACTIONS, CHANGE_KINDS } from './actions';
import { documentSchema, timingSchema } from './scenario-document';

// The reader's own schemas, as JSON Schema. Rules that span fields, and the syntax of quantities, are not expressed.

/** Some fields are converted before they are checked: `tier: 1` to text, and a parameter's `10m` to a number. */
function allowUnconverted({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodType; jsonSchema: Fields }): void {
  if (!(zodSchema instanceof z.ZodPipe && zodSchema.in instanceof z.ZodTransform)) return;
  const { type, enum: choices } = jsonSchema;
  if (type === 'string') jsonSchema.type = ['string', 'number', 'boolean'];
  else if (type === 'number' || type === 'integer') jsonSchema.type = [type, 'string'];
  if (Array.isArray(choices)) jsonSchema.enum = [...choices, ...choices.map(Number).filter(Number.isFinite)];
}

function toJson(schema: z.ZodType): Fields {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    target: 'draft-7',
    override: allowUnconverted,
  });
  return json;
}

/** In a merge patch every field is optional and may be null. Lists are replaced whole, so their items stay as they are. */
function asPatch(schema: Fields, keeps: string[] = []): Fields {
  const { required: _required, properties, additionalProperties, anyOf, ...rest } = schema;
  const orNull = (field: unknown): Fields => ({ anyOf: [asPatch(fieldsAt(field)), { type: 'null' }] });
  const fields = Object.entries(fieldsAt(properties)).map(([key, field]) => [
    key,
    keeps.includes(key) ? field : orNull(field),
  ]);
  return {
    ...rest,
    ...(Array.isArray(anyOf) && { anyOf: anyOf.map((option) => asPatch(fieldsAt(option))) }),
    ...(isFields(properties) && { properties: Object.fromEntries(fields) }),
    ...(keeps.length > 0 && { required: keeps }),
    additionalProperties: isFields(additionalProperties) ? orNull(additionalProperties) : additionalProperties,
  };
}

const MANIFEST_OUTLINE = {
  type: 'object',
  properties: {
    apiVersion: { type: 'string' },
    kind: { enum: KIND_NAMES },
    metadata: { type: 'object' },
    spec: { type: 'object' },
  },
  required: ['apiVersion', 'kind', 'metadata'],
};

function actionSchema(): Fields {
  const changes = Object.entries(ACTIONS).map(([kind, { schema, isPatch }]) => {
    const json = schema ? toJson(schema) : MANIFEST_OUTLINE;
    if (isPatch) return [kind, asPatch(json, 'name' in fieldsAt(json, 'properties') ? ['name'] : [])];
    // In YAML, `metricsOutage:` with nothing after it is null.
    return [kind, 'required' in json ? json : { ...json, type: ['object', 'null'] }];
  });
  const timing = toJson(timingSchema);
  return {
    ...timing,
    properties: { ...fieldsAt(timing, 'properties'), ...Object.fromEntries(changes) },
    oneOf: CHANGE_KINDS.map((kind) => ({ required: [kind] })),
  };
}

export function scenarioJsonSchema(): Fields {
  const document = toJson(documentSchema);
  fieldsAt(document, 'properties', 'spec', 'properties', 'timeline').items = actionSchema();
  return { $schema: 'http://json-schema.org/draft-07/schema#', title: 'Scalescope Scenario', ...document };
}

export const manifestJsonSchema = (kind: Kind): Fields => toJson(MANIFEST_SCHEMAS[kind]);
