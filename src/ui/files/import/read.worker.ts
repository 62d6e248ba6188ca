import { exposeToPage } from '../../../worker/expose';
import { readInput } from './read-input';

exposeToPage(readInput);
