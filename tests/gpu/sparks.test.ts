import { createOnGpu } from '../support/gpu.ts'
import { SPARK_WORLDS, sparksContract } from '../support/sparks.ts'

sparksContract('gpu', SPARK_WORLDS, { gpu: createOnGpu })
