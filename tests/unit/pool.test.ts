import { expect, test } from 'vitest'
import { Pool } from '../../src/core/pool.ts'

/** A pool whose workers are numbered from 0, and a list of those that it has stopped. */
function numbered(size: number, maxIdle?: number) {
  const workers = { started: 0, stopped: [] as number[] }
  const pool = new Pool<number>({
    size,
    maxIdle,
    start: () => workers.started++,
    stop: (worker) => workers.stopped.push(worker),
  })
  return { pool, workers }
}

const forever = () => new Promise<never>(() => {})
const echo = async (worker: number) => worker

test('200 tasks share the workers that the pool allows, and begin in order', async () => {
  const { pool, workers } = numbered(3)
  const order = Array.from({ length: 200 }, (_, i) => i)
  const begun: number[] = []
  await Promise.all(order.map((i) => pool.run(async () => begun.push(i))))
  expect(begun).toEqual(order)
  expect(workers).toEqual({ started: 3, stopped: [] })
})

test('workers beyond maxIdle stop once no task waits', async () => {
  const { pool, workers } = numbered(3, 1)
  await Promise.all(Array.from({ length: 9 }, () => pool.run(echo)))
  expect([workers.started, workers.stopped.length]).toEqual([3, 2])
})

test('a task that fails keeps its worker for the next', async () => {
  const { pool } = numbered(1)
  await expect(pool.run(() => Promise.reject(new Error('bad')))).rejects.toThrow('bad')
  expect(await pool.run(echo)).toBe(0)
})

test('aborting dequeues a waiting task, and stops the worker of a running one', async () => {
  const { pool, workers } = numbered(1)
  const [first, second, third] = [new AbortController(), new AbortController(), new AbortController()]
  const running = pool.run(forever, first.signal)
  const waiting = pool.run(forever, second.signal)
  const last = pool.run(echo, third.signal)
  second.abort(new Error('second'))
  await expect(waiting).rejects.toThrow('second')
  expect(workers.stopped).toEqual([])
  first.abort(new Error('first'))
  await expect(running).rejects.toThrow('first')
  expect(await last).toBe(1)
  third.abort()
  await expect(pool.run(echo, first.signal)).rejects.toThrow('first')
  expect(workers).toEqual({ started: 2, stopped: [0] })
})

test('a discarded worker fails its task and is replaced', async () => {
  const { pool, workers } = numbered(1)
  const [running, next] = [pool.run(forever), pool.run(echo)]
  pool.discard(0, new Error('died'))
  pool.discard(0, new Error('again'))
  await expect(running).rejects.toThrow('died')
  expect(await next).toBe(1)
  expect(workers.stopped).toEqual([0])
})

test('a worker that cannot start fails its task', async () => {
  const start = () => {
    throw new Error('no threads')
  }
  await expect(new Pool<number>({ size: 1, start, stop() {} }).run(echo)).rejects.toThrow('no threads')
})

test('disposing stops every worker, rejects every task, and starts nothing more', async () => {
  const { pool, workers } = numbered(2)
  const tasks = [pool.run(forever), pool.run(forever), pool.run(echo)]
  pool.dispose()
  const outcomes = await Promise.allSettled([...tasks, pool.run(echo)])
  expect(outcomes).toMatchObject(Array(4).fill({ reason: { name: 'AbortError' } }))
  expect(workers).toEqual({ started: 2, stopped: [0, 1] })
})
