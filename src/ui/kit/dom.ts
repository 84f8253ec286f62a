type Child = Node | string | null | undefined | false
type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], 'style' | 'innerHTML'>
>

/** An element. Strings become text nodes, so users' text is never read as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties)
  element.append(...children.filter((child): child is Node | string => Boolean(child)))
  return element
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: Node[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag)
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value))
  element.append(...children)
  return element
}

export function button(label: string, onclick: () => unknown, className = ''): HTMLButtonElement {
  return once(el('button', { type: 'button', className, onclick: () => void onclick() }, label))
}

/** Marks a button that a double-click presses only once. */
export function once(control: HTMLButtonElement): HTMLButtonElement {
  control.dataset.once = ''
  return control
}

export function row(...children: Child[]): HTMLElement {
  return el('div', { className: 'row' }, ...children)
}

export function note(...children: Child[]): HTMLElement {
  return el('p', { className: 'note' }, ...children)
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return el('section', {}, el('h3', {}, title), ...children)
}

export function field(label: string, control: HTMLInputElement | HTMLSelectElement): HTMLElement {
  return control.type === 'checkbox'
    ? el('label', { className: 'check' }, control, label)
    : el('label', { className: 'field' }, el('span', {}, label), control)
}

export function select(options: Record<string, string>): HTMLSelectElement {
  return el('select', {}, ...Object.entries(options).map(([label, value]) => el('option', { value }, label)))
}

export function link(href: string, label: string): HTMLElement {
  return el('a', { href, target: '_blank', rel: 'noreferrer' }, label)
}

/** Writing text that has not changed would still cost a layout. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text
}

/** Adds a style sheet to the document or shadow tree that holds `root`, once. */
export function addStyles(root: Element, name: string, css: string): void {
  const tree = root.getRootNode()
  const home = tree instanceof ShadowRoot ? tree : document.head
  if (home.querySelector(`style[data-simmer="${name}"]`)) return
  home.appendChild(el('style', {}, css)).dataset.simmer = name
}

export function download(data: Uint8Array | string, name: string): void {
  const url = URL.createObjectURL(
    new Blob([data as BlobPart], { type: name.endsWith('.png') ? 'image/png' : 'application/octet-stream' }),
  )
  el('a', { href: url, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(url), 60_000)
}

export function isTextEntry(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.matches('textarea, input:not([type=checkbox], [type=range]), [contenteditable]')
  )
}
