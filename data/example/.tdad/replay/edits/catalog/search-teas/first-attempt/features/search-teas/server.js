import { filters } from '../list-teas/server.js';

filters.push((tea, query) => {
  const text = (query.get('q') ?? '').trim();
  return [tea.name, tea.notes].some((field) => field.toLowerCase().includes(text));
});
