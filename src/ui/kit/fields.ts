import { InputError, quote } from '../../core/errors.ts'
import { parseSetting, type SettingName, type SettingValue } from '../../core/settings.ts'
import { plainNumber } from './format.ts'

/** Reads a number or a size as people type it. A refusal names the box by its label, and quotes what was typed. */
export function parseField<Name extends SettingName>(
  label: string,
  name: Name,
  typed: string,
): SettingValue<Name> {
  try {
    return parseSetting(name, name === 'size' ? typed.replace(/,(?=\d{3})/g, '') : plainNumber(typed))
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    const advice = error.message.slice(error.message.lastIndexOf(' is not valid'))
    throw new InputError(`The ${label} value ${quote(typed)}${advice}`, { cause: error })
  }
}
