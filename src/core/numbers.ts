/** A whole number as messages and readouts spell it, the same in every locale. */
export function formatCount(count: number | bigint): string {
  return count.toLocaleString('en-US')
}
