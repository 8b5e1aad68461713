Feature: Clear filters
  A visitor who has narrowed the list sees how much is left, and gets back in one click.

  Background:
    Given I have opened the shop

  Scenario: [UI] The matches of search and kind together are counted
    When I search for "honey"
    Then I am told "2 teas match"
    When I choose the kind "Herbal"
    Then I am told "1 tea matches"

  Scenario: [UI] One click leads back from an empty list
    Given I have searched for "honey" and chosen the kind "Green"
    And I am told "No teas match"
    When I press "Show all teas"
    Then I see six teas
    And the search is empty and the kind is "All"
