import { filters } from '../list-teas/server.js';

filters.push((tea, query) => {
  const kind = query.get('kind');
  return !kind || tea.kind === kind;
});
