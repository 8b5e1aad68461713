import { filters } from '../list-teas/server.js';

filters.push((tea, query) => {
  const text = (query.get('q') ?? '').trim().toLowerCase();
  return tea.name.toLowerCase().includes(text);
});
