import { regionOf } from './node-labels';

/** The region of the catalog's prices, which also stand in where a region's own are not known. */
export const BASE_REGION = 'us-central1';

export const REGIONS =
  `africa-south1 asia-east1 asia-east2 asia-northeast1 asia-northeast2 asia-northeast3 asia-south1 asia-south2
  asia-southeast1 asia-southeast2 asia-southeast3 australia-southeast1 australia-southeast2 europe-central2 europe-north1
  europe-north2 europe-southwest1 europe-west1 europe-west10 europe-west12 europe-west2 europe-west3 europe-west4
  europe-west6 europe-west8 europe-west9 me-central1 me-central2 me-west1 northamerica-northeast1 northamerica-northeast2
  northamerica-south1 southamerica-east1 southamerica-west1 us-central1 us-east1 us-east4 us-east5 us-south1 us-west1
  us-west2 us-west3 us-west4`.split(/\s+/);

/** The regions whose zones are not a, b and c. */
const LETTERS = new Map([
  ['us-central1', ['a', 'b', 'c', 'f']],
  ['us-east1', ['b', 'c', 'd']],
  ['europe-west1', ['b', 'c', 'd']],
]);

const ZONE =
  /^(?:africa|asia|australia|europe|me|northamerica|southamerica|us)-(?:central|east|west|(?:north|south)(?:east|west)?)\d{1,2}-(?:[a-f]|ai\d+[a-z])$/;

/** No list is complete: regions are added, and some zones, such as `us-central1-ai1a`, are open to few projects. */
export const isZoneName = (name: string): boolean => ZONE.test(name);

/** The usual zones of the region that `zone` is in. */
export function zonesBeside(zone: string): string[] {
  const region = regionOf(zone);
  return (LETTERS.get(region) ?? ['a', 'b', 'c']).map((letter) => `${region}-${letter}`);
}

export const ZONES = REGIONS.flatMap(zonesBeside);
