Feature: Add to cart
  A visitor collects teas in a cart of their own.

  Scenario: [UI] Added teas appear in the cart
    Given I have opened the shop
    When I add "Sencha", "Earl Grey" and "Sencha" again
    Then my cart lists "2 × Sencha" for "$22.00" and "1 × Earl Grey" for "$9.50"

  Scenario: [API] The cart is kept between requests
    Given I have sent POST /api/cart with the tea "hibiscus"
    When I request GET /api/cart
    Then I get one line: 1 of "Hibiscus" for 700 cents

  Scenario: [API] An unknown tea is refused
    When I send POST /api/cart with the tea "espresso"
    Then the answer is 400 with the error "We do not sell that tea"
