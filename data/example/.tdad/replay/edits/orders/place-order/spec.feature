Feature: Place an order
  A visitor has the teas in their cart sent to an address.

  Scenario: [UI] Ordering confirms the total and empties the cart
    Given my cart holds "Sencha"
    When I enter a delivery address and press "Place order"
    Then I am told "Thank you! Order 1001 for $15.50 is on its way."
    And my cart is empty

  Scenario: [API] An order needs an address
    Given my cart holds "sencha"
    When I send POST /api/orders with a blank address
    Then the answer is 400 with the error "Enter a delivery address"
    And my cart still holds one line

  Scenario: [API] An empty cart cannot be ordered
    When I send POST /api/orders with an address
    Then the answer is 409 with the error "Your cart is empty"
