import { workerData } from 'node:worker_threads'
import { help } from '../engines/cpu/crew.ts'

await help(workerData)
