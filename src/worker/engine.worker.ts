import { exposeToPage } from './expose';
import { createEngineApi } from './engine-api';

exposeToPage(createEngineApi());
