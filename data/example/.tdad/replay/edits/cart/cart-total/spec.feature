Feature: Cart total
  A visitor knows the full cost before ordering. Shipping is $4.50, and free from $30.00.

  Scenario: [UI] A small order pays for shipping
    Given I have opened the shop
    When I add "Sencha" to my cart
    Then I see a subtotal of "$11.00", shipping of "$4.50" and a total of "$15.50"

  Scenario: [API] Shipping is free at exactly 30 dollars
    Given my cart holds "jasmine-pearls", "assam-breakfast" and "hibiscus"
    When I request GET /api/cart/total
    Then the subtotal is 3000 cents, shipping is 0 and the total is 3000
