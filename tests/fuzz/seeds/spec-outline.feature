# language: de
@shop
Funktionalität: Rabatt
  Grundlage:
    Angenommen ein Korb
      """
      Szenario: keines
      """
  Szenariogrundriss: <n> Stück kosten <preis> €
    Dann kosten <n> Stück <preis>
    Beispiele:
      | n | preis |
      | 1 | 1,50  |
      | 2 | a\|b  |
  Szenario 2： Saldo > 0
    Wenn test_saldo_gt_0[1-2] › TestSaldo
