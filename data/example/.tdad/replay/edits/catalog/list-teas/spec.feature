Feature: List teas
  A visitor sees what the shop sells and what it costs.

  Scenario: [UI] The shop shows every tea with its price
    When I open the shop
    Then I see six teas, from "Assam Breakfast" to "Sencha", in alphabetical order
    And "Jasmine Pearls" costs "$14.00"

  Scenario: [API] The catalog describes each tea
    When I request GET /api/teas
    Then the answer is 200 with six teas
    And "sencha" is a green tea from Shizuoka, Japan that costs 1100 cents
