import { expose } from 'comlink';
import { decodeLink } from '../../../scenario/link';

expose(decodeLink);
