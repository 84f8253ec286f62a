import { csvFormatRows } from 'd3-dsv'

/** A spreadsheet would run text that starts like a formula, so such text gets an apostrophe. */
export function toCsv(rows: readonly (readonly (string | number | bigint | null | undefined)[])[]): string {
  const asField = (value: (typeof rows)[number][number]): string =>
    typeof value === 'string' ? value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'") : String(value ?? '')
  return `${csvFormatRows(rows.map((row) => row.map(asField)))}\n`
}
