interface Item {
  cents: number;
  offer?: { percent: number };
}

export function discount(item: Item): number {
  if (item.cents > 1000) {
    return item.cents - 100;
  }
  return item.cents * (1 - item.offer!.percent / 100);
}
