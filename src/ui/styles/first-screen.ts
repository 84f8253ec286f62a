import bars from './bars.css?inline'
import base from './base.css?inline'
import board from './board.css?inline'
import compact from './compact.css?inline'
import controls from './controls.css?inline'
import panel from './panel.css?inline'
import readout from './readout.css?inline'
import sheets from './sheets.css?inline'

/** The styles that load with the page. The order matters: later ones override earlier ones. */
export const FIRST_SCREEN_STYLES: string = base + board + controls + readout + bars + panel + sheets + compact
