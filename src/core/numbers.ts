/** A whole number as messages and readouts spell it, the same in every locale. */
export function formatCount(count: number | bigint): string {
  // Loading the locale's data would take as long as a short run of the command.
  return String(
    typeof count === 'number' && Number.isFinite(count) ? BigInt(Math.round(count)) : count,
  ).replace(/\B(?=(\d{3})+$)/g, ',')
}
