import { h, mount } from '../../public/shell.js';
import { filterForm } from '../list-teas/client.js';

const searchBox = h('input', {
  type: 'search',
  name: 'q',
  class: 'search-box',
  placeholder: 'Search by name or taste',
  autocomplete: 'off',
  'aria-label': 'Search teas',
});

mount(filterForm, 10, searchBox);
