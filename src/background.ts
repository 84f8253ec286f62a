// Defines <simmer-soup>. docs/background.md describes it.
import { SoupElement } from './element/soup-element.ts'

if (!customElements.get('simmer-soup')) customElements.define('simmer-soup', SoupElement)
