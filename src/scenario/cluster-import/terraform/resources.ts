import { pick } from 'es-toolkit';
import { fieldsAt, fieldsListed, isFields, type Fields } from '../../../kube/schema/plain-data';
import type { Path } from '../../../kube/schema/problem';
import { textOf } from '../../import/objects';

// Finds the resources in the output of `terraform show -json`, for a state or a plan.

/** Why a value cannot be read. */
export type Concealment = 'sensitive' | 'unknown';

/** A resource's arguments, or one of its blocks. A sensitive value never comes out of it. */
export class Block {
  /** The fields that were asked for and are concealed, by their path in the resource. */
  readonly concealed: Map<string, Concealment>;
  private readonly values: unknown;
  /** Both masks have the shape of the values, with `true` for a whole part. */
  private readonly sensitive: unknown;
  private readonly unknown: unknown;
  private readonly path: string[];

  constructor(
    values: unknown,
    sensitive: unknown,
    unknown: unknown,
    path: string[] = [],
    concealed = new Map<string, Concealment>(),
  ) {
    [this.values, this.sensitive, this.unknown] = [values, sensitive, unknown];
    [this.path, this.concealed] = [path, concealed];
  }

  private at(key: string | number): Block {
    const part = (tree: unknown): unknown =>
      Array.isArray(tree) ? tree[Number(key)] : isFields(tree) && Object.hasOwn(tree, key) ? tree[key] : undefined;
    const mask = (tree: unknown): unknown => tree === true || part(tree);
    const path = typeof key === 'string' ? [...this.path, key] : this.path;
    return new Block(part(this.values), mask(this.sensitive), mask(this.unknown), path, this.concealed);
  }

  /** Undefined if it is unset, empty or concealed. A map or list is concealed whole if any part is. */
  get(name: string): unknown {
    const { values, sensitive, unknown, path } = this.at(name);
    const isEmpty =
      values === undefined || values === null || values === '' || (Array.isArray(values) && !values.length);
    const why = marksAny(unknown) ? 'unknown' : marksAny(sensitive) && !isEmpty ? 'sensitive' : null;
    if (why) this.concealed.set(path.join('.'), why);
    return why || isEmpty ? undefined : values;
  }

  /** The entries of a map that are not concealed. */
  entries(name: string): Fields {
    const map = this.at(name);
    const keys = Object.keys({ ...fieldsAt(map.values), ...fieldsAt(map.unknown) });
    const shown = keys.filter((key) => {
      const { sensitive, unknown } = map.at(key);
      // A key may be as sensitive as its value, so only the map is named.
      if (sensitive || unknown) this.concealed.set(map.path.join('.'), sensitive ? 'sensitive' : 'unknown');
      return !sensitive && !unknown;
    });
    return Object.fromEntries(shown.map((key) => [key, map.at(key).values]));
  }

  blocks(name: string): Block[] {
    const list = this.at(name);
    return Array.isArray(list.values) ? list.values.map((_, index) => list.at(index)) : [];
  }

  /** An empty one if there is none. */
  block(name: string): Block {
    return this.at(name).at(0);
  }

  get exists(): boolean {
    return isFields(this.values);
  }

  /** The same block with its own record of concealed fields, and paths that begin at it. */
  apart(): Block {
    return new Block(this.values, this.sensitive, this.unknown);
  }

  /** As `apart`, with these arguments alone. */
  only(names: string[]): Block {
    const [values, unknown] = [this.values, this.unknown].map((tree) => pick(fieldsAt(tree), names));
    return new Block(values, this.sensitive, unknown);
  }

  /** Only to tell resources apart: the result may be sensitive. */
  identity(name: string): string | undefined {
    return textOf(this.at(name).values) || undefined;
  }
}

const marksAny = (mask: unknown): boolean =>
  mask === true || (typeof mask === 'object' && mask !== null && Object.values(mask).some(marksAny));

export interface Resource {
  type: string;
  /** Its name in the configuration. */
  label: string;
  module: string;
  isData: boolean;
  at: Path;
  body: Block;
}

export interface TerraformOutput {
  isPlan: boolean;
  resources: Resource[];
  /** What a plan deletes or replaces, as it is before. */
  deleted: Pick<Resource, 'type' | 'module' | 'body'>[];
}

export const isTerraformOutput = (value: unknown): boolean =>
  isFields(value) && !value.kind && ('format_version' in value || 'terraform_version' in value);

/** Null for a state file itself, which marks what is sensitive in another way. */
export function readTerraformOutput(value: unknown): TerraformOutput | null {
  const output = fieldsAt(value);
  if (!('format_version' in output)) return null;
  const isPlan = 'planned_values' in output;
  const changes = fieldsListed(output.resource_changes).filter(({ deposed }) => !deposed);
  const changeAt = new Map(changes.map(({ address, change }) => [address, fieldsAt(change)]));
  const resourcesIn = (module: Fields, at: Path): Resource[] => [
    ...fieldsListed(module.resources).flatMap((resource, index): Resource | [] => {
      if (resource.deposed_key) return [];
      const change = changeAt.get(resource.address);
      return {
        type: textOf(resource.type) ?? '',
        label: textOf(resource.name) ?? '',
        module: textOf(module.address) ?? '',
        isData: resource.mode === 'data',
        at: [...at, 'resources', index],
        body: new Block(
          resource.values,
          eitherMask(resource.sensitive_values, change?.after_sensitive),
          change?.after_unknown,
        ),
      };
    }),
    ...fieldsListed(module.child_modules).flatMap((child, index) =>
      resourcesIn(child, [...at, 'child_modules', index]),
    ),
  ];
  const root = [isPlan ? 'planned_values' : 'values', 'root_module'];
  return {
    isPlan,
    resources: resourcesIn(fieldsAt(output, ...root), root),
    deleted: changes.flatMap(({ type, module_address, change }) => {
      const { actions, before } = fieldsAt(change);
      if (!Array.isArray(actions) || !actions.includes('delete')) return [];
      return { type: textOf(type) ?? '', module: textOf(module_address) ?? '', body: new Block(before, true, false) };
    }),
  };
}

/** A plan marks what is sensitive in two places, and neither has all of it in every version. */
function eitherMask(first: unknown, second: unknown): unknown {
  if (first === true || second === true) return true;
  if (typeof first !== 'object' || first === null) return second;
  if (typeof second !== 'object' || second === null) return first;
  const [own, other] = [new Map(Object.entries(first)), new Map(Object.entries(second))];
  const keys = [...new Set([...own.keys(), ...other.keys()])];
  const merged = keys.map((key): [string, unknown] => [key, eitherMask(own.get(key), other.get(key))]);
  return Array.isArray(first) ? merged.map(([, mask]) => mask) : Object.fromEntries(merged);
}
