import { h, mount } from '../../public/shell.js';
import { filterForm } from '../list-teas/client.js';

const KINDS = { All: '', Black: 'black', Green: 'green', Herbal: 'herbal' };

const choices = Object.entries(KINDS).map(([label, value]) => {
  const radio = h('input', { type: 'radio', name: 'kind', value });
  radio.defaultChecked = value === '';
  return h('label', {}, radio, h('span', {}, label));
});

const group = h('div', { class: 'kinds', role: 'radiogroup', 'aria-label': 'Kind' }, ...choices);

mount(filterForm, 20, group);
