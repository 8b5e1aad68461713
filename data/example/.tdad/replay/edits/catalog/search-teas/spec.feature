Feature: Search teas
  A visitor finds a tea by its name or by how it tastes.

  Scenario: [UI] Typing a name narrows the list
    Given I have opened the shop
    When I type "Jasmine" into "Search teas"
    Then I see only "Jasmine Pearls"

  Scenario: [API] Tasting notes are searched too
    When I request GET /api/teas?q=honey
    Then I get "Assam Breakfast" and "Chamomile"

  Scenario: [API] Search ignores case
    When I request GET /api/teas?q=SENCHA
    Then I get only "Sencha"
