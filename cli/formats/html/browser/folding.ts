let openedForPrint: HTMLDetailsElement[] = [];

document.querySelector('#open-all')?.addEventListener('click', () => {
  setOpen(detailsIn('.card'), true);
});
document.querySelector('#close-all')?.addEventListener('click', () => {
  setOpen(detailsIn('.card'), false);
});

// Paper cannot be unfolded. A sink's path is left as it is, since hundreds would bury the rest.
addEventListener('beforeprint', () => {
  openedForPrint = detailsIn('details:not([open], .sink-path)');
  setOpen(openedForPrint, true);
});
addEventListener('afterprint', () => {
  setOpen(openedForPrint, false);
});

// On the click and not on `hashchange`, which a link to the current address does not fire.
document.addEventListener('click', ({ target }) => {
  const link = (target as Element).closest('a[href^="#"]');
  if (link) reveal(link.getAttribute('href') ?? '');
});
addEventListener('hashchange', () => {
  reveal(location.hash);
});
reveal(location.hash);

/** Opens what a link points to, and undoes any filter that hides it. */
function reveal(hash: string): void {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.closest('[hidden], .searching #overview')) {
    document.querySelector<HTMLElement>('#show-all')?.click();
  }
  const holders = detailsIn('details').filter((details) => details.contains(target));
  setOpen(holders, true);
  target.scrollIntoView();
}

function detailsIn(selector: string): HTMLDetailsElement[] {
  return [...document.querySelectorAll<HTMLDetailsElement>(selector)];
}

function setOpen(all: HTMLDetailsElement[], open: boolean): void {
  for (const details of all) details.open = open;
}
