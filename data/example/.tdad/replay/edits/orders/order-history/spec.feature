Feature: Order history
  A visitor looks back at what they have ordered.

  Scenario: [UI] An order is listed at once and after a reload
    Given I have ordered "Earl Grey"
    Then "Your orders" lists order 1001 for "$14.00" with "1 × Earl Grey"
    When I reload the page
    Then it lists the same

  Scenario: [API] The newest order comes first
    Given I have ordered "sencha" and then "hibiscus"
    When I request GET /api/orders
    Then I get order 1002 for 1150 cents, then order 1001 for 1550 cents
