type Child = Node | string | false | undefined;

/** Strings become text nodes, so nothing that a student wrote can be markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.querySelector<Kind>(`#${id}`);
  if (found === null) throw new RangeError(`The page has no ${id}.`);
  return found;
}

/** The second click of a double one does nothing, as the first may have put another thing under the pointer. */
export function button(label: string, action: () => void, className = ''): HTMLButtonElement {
  return element('button', { type: 'button', className, onclick: ({ detail }) => detail > 1 || action() }, label);
}

/** Leaves text that is already right alone, and so its selection too. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}
