Feature: Filter by kind
  A visitor looks at black, green or herbal teas alone.

  Scenario: [UI] Choosing a kind hides the other teas
    Given I have opened the shop
    When I choose the kind "Green"
    Then I see only "Jasmine Pearls" and "Sencha"

  Scenario: [API] The catalog can be asked for one kind
    When I request GET /api/teas?kind=herbal
    Then I get "Chamomile" and "Hibiscus"
