import { discount } from './discount';
import { greet } from './greet';

document.querySelector('#greet')!.addEventListener('click', () => {
  document.querySelector('h1')!.textContent = greet('Ada');
});

document.querySelector('#price')!.addEventListener('click', () => {
  document.querySelector('h1')!.textContent = String(discount({ cents: 100 }));
});
