const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const { dataset } = document.documentElement;

document.querySelector('#theme')?.addEventListener('click', () => {
  const isDark = dataset.theme === undefined ? prefersDark.matches : dataset.theme === 'dark';
  dataset.theme = isDark ? 'light' : 'dark';
});
