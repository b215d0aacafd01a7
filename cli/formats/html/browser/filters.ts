const search = document.querySelector('#search') as HTMLInputElement;
const notice = document.querySelector('#filtered') as HTMLElement;
const status = notice.firstElementChild as HTMLElement;
const toggles = [...document.querySelectorAll<HTMLButtonElement>('.facet button')];
const texts = new Map<HTMLElement, string>();

search.addEventListener('input', () => {
  applyFilters();
  if (search.value !== '') scrollTo(0, 0);
});
for (const toggle of toggles) {
  toggle.addEventListener('click', () => {
    toggle.ariaPressed = String(toggle.ariaPressed !== 'true');
    applyFilters();
  });
}
document.querySelector('#show-all')?.addEventListener('click', () => {
  search.value = '';
  for (const toggle of toggles) toggle.ariaPressed = 'false';
  applyFilters();
});

function applyFilters(): void {
  const words = search.value.toLowerCase().match(/\S+/g) ?? [];
  document.body.classList.toggle('searching', words.length > 0);
  for (const section of document.querySelectorAll('section')) filterSection(section, words);

  const all = itemsIn(document.body);
  const shown = all.filter(({ hidden }) => !hidden);
  notice.hidden = words.length === 0 && toggles.every(({ ariaPressed }) => ariaPressed !== 'true');
  status.textContent = `Showing ${shown.length} of ${all.length} entries.`;
}

function filterSection(section: HTMLElement, words: string[]): void {
  const choices = [...section.querySelectorAll<HTMLElement>('.facet')].map((facet) => ({
    name: facet.dataset.facet ?? '',
    values: toggles
      .filter((toggle) => facet.contains(toggle) && toggle.ariaPressed === 'true')
      .map(({ value }) => value),
  }));
  const isChosen = ({ dataset }: HTMLElement): boolean =>
    choices.every(
      ({ name, values }) => values.length === 0 || values.includes(dataset[name] ?? ''),
    );

  const items = itemsIn(section);
  for (const item of items) {
    item.hidden = !isChosen(item) || !words.every((word) => textOf(item).includes(word));
  }
  const shown = items.filter(({ hidden }) => !hidden).length;
  (section.querySelector('.no-match') as HTMLElement).hidden = shown > 0 || items.length === 0;
  const count = document.querySelector(`nav [href="#${section.id}"] .count`) as HTMLElement;
  const total = (count.dataset.total ??= count.textContent);
  count.textContent = shown === items.length ? total : `${shown} found`;
}

function itemsIn(element: HTMLElement): HTMLElement[] {
  return [...element.querySelectorAll<HTMLElement>('[data-item]')];
}

function textOf(item: HTMLElement): string {
  const text = texts.get(item) ?? item.textContent.toLowerCase();
  texts.set(item, text);
  return text;
}
