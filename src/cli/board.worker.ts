import { workerData } from 'node:worker_threads'
import { help } from '../engines/cpu/thread-pool.ts'

help(workerData)
