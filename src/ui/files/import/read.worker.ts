import { expose } from 'comlink';
import { readInput } from './read-input';

expose(readInput);
