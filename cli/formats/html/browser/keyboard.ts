const search = document.querySelector('#search') as HTMLInputElement;

const ACTIONS: Partial<Record<string, () => void>> = {
  '/': () => {
    search.select();
    search.focus();
  },
  j: () => {
    focusCard(1);
  },
  k: () => {
    focusCard(-1);
  },
};
const ACTIONS_WHILE_TYPING: typeof ACTIONS = {
  Enter: () => {
    cardHeadings()[0]?.focus();
  },
};

document.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === 'Escape') document.querySelector<HTMLElement>('#show-all')?.click();
  const action = (event.target === search ? ACTIONS_WHILE_TYPING : ACTIONS)[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

/** Moves from the card that has the focus, or else starts at the top of the window. */
function focusCard(direction: 1 | -1): void {
  const headings = cardHeadings();
  const current = headings.findIndex((it) => it.parentElement?.contains(document.activeElement));
  const next =
    current >= 0
      ? headings[current + direction]
      : headings.find((heading) => heading.getBoundingClientRect().bottom > 0);
  next?.focus();
}

function cardHeadings(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('.card:not([hidden]) > summary')];
}
