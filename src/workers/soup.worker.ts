import { expose } from 'comlink'
import { SOUP_JOBS } from '../analysis/search/soup-jobs.ts'

expose(SOUP_JOBS)
