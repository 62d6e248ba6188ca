import { exposeToPage } from '../../../worker/expose';
import { decodeLink } from '../../../scenario/link';

exposeToPage(decodeLink);
