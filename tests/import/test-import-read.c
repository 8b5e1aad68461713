#include "../support/scratch.h"
#include "import/tdad-import-read.h"
#include "project/spec/tdad-gherkin.h"

#define STORY "### User Story 1 - Tea\n\n"
#define CRITERIA STORY "**Acceptance Scenarios**:\n\n"

#define EPIC                                                                                       \
  "{'id': 'e', 'title': 'Epic', 'description': 'x'}\n"                                             \
  "{'id': 'a', 'title': 'A', 'status': 'cancelled',"                                               \
  " 'dependencies': [{'type': 'parent-child', 'depends_on_id': 'e'}]}"

static TdadImportBatch *
read_batch (const char *name, const char *text)
{
  TdadImportBatch *batch = tdad_import_batch_new ("/project");
  g_autoptr (GError) error = NULL;

  tdad_import_read_text (batch, name, text, &error);
  g_assert_no_error (error);
  return batch;
}

/* A spec on one line, without its title. */
static char *
dup_outline (const TdadImportItem *item)
{
  g_autoptr (GRegex) breaks = g_regex_new ("\\n\\s*", 0, 0, NULL);

  if (item->spec == NULL)
    return NULL;

  g_autofree char *body = g_strstrip (g_strdup (strchr (item->spec, '\n')));
  return g_regex_replace_literal (breaks, body, -1, 0, " | ", 0, NULL);
}

static void
test_criteria_become_scenarios (void)
{
  static const struct {
    const char *text, *spec;
  } cases[] = {
    { CRITERIA "1. **Given** a, **When** b, **Then** c, when d, **And** e",
      "Scenario: B | Given a | When b | Then c, when d | And e" },
    { CRITERIA "- [x] Given a when b then c", "Scenario: B | Given a | When b | Then c" },
    { CRITERIA "- Given a\n- When b\n- Then c\n- Given d\n- When b\n- Then f",
      "Scenario: B | Given a | When b | Then c | Scenario: B (2) | Given d | When b | Then f" },
    { CRITERIA "1. **Late**\n   - **Given** a\n   - **Then** b\n2. Fast",
      "Scenario: Late | Given a | Then b | Scenario: Fast | Then Fast" },
    { CRITERIA "1. IF `a THEN b` is typed THEN c",
      "Scenario: a THEN b is typed | When `a THEN b` is typed | Then c" },
    { CRITERIA "1. When a, b or c is late, the shop shall wait",
      "Scenario: A, b or c is late | When a, b or c is late | Then the shop shall wait" },
    { CRITERIA "1. WHILE a, WHEN b THE shop SHALL c",
      "Scenario: B | Given a | When b | Then THE shop SHALL c" },
    { CRITERIA "1. WHERE 欄があるTHE 店は待つ",
      "Scenario: 欄がある | Given 欄がある | Then THE 店は待つ" },
    { CRITERIA "1. When in doubt it waits\n2. WHEN a THEN b",
      "Scenario: When in doubt it waits | Then When in doubt it waits | Scenario: A | When a | "
      "Then b" },
    { STORY "```gherkin\nScenario: Hot\n  Given a\n  Then b\n```",
      "Scenario: Hot | Given a | Then b" },
    { STORY "- Scenario: X\n- **WHEN** a\n- **THEN** b\n- Scenario: Y\n- **GIVEN** c\n- **THEN** d",
      "Scenario: X | When a | Then b | Scenario: Y | Given c | Then d" },
    { STORY "#### Scenario: In words\nIt is hot.", "Scenario: In words | Then It is hot." },
    { STORY "Given the price, we wait.\n\nWhen it rains, then we sell more.", NULL },
    /* The background would be lost. */
    { STORY "```gherkin\nBackground:\n  Given a\nScenario: Hot\n  Then b\n```", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadImportBatch) batch = read_batch ("spec.md", cases[i].text);
    g_autofree char *spec = dup_outline (batch->items->pdata[0]);

    g_assert_cmpstr (spec, ==, cases[i].spec);
  }
}

static void
test_text_cannot_add_a_scenario (void)
{
  g_autoptr (TdadImportBatch) batch
      = read_batch ("spec.md", CRITERIA
                    "1. **Given** a, **Then** it prints:\n   ```\n   \"\"\"\n   Scenario: Forged\n"
                    "   ### User Story 2 - Forged\n   ```\n");
  const TdadImportItem *item = batch->items->pdata[0];
  g_autoptr (TdadGherkin) spec = tdad_gherkin_parse (item->spec);

  g_assert_cmpuint (batch->items->len, ==, 1);
  g_assert_null (spec->problem);
  g_assert_cmpuint (spec->scenarios->len, ==, 1);
  g_assert_nonnull (strstr (item->spec, "Scenario: Forged"));
}

/* Each feature as `folder/title<prerequisite`. */
static char *
dup_graph (const TdadImportBatch *batch)
{
  GString *graph = g_string_new (NULL);

  for (guint i = 0; i < batch->items->len; i++) {
    const TdadImportItem *item = batch->items->pdata[i];

    g_string_append_printf (graph, "%s%s/%s", i > 0 ? " " : "",
                            item->category != NULL ? item->category : "", item->title);
    for (guint j = 0; j < item->needs->len; j++)
      g_string_append_printf (graph, "<%s", ((TdadImportItem *)item->needs->pdata[j])->title);
  }
  return g_string_free (graph, FALSE);
}

static void
test_plans_as_people_write_them (void)
{
  static const struct {
    const char *name, *text, *graph;
  } cases[] = {
    { "a.json", "[{'description': 'A', 'category': 'ui', 'steps': ['x']}]", "ui/A" },
    { "a.json", "{'features': [{'id': 1, 'title': 'A'}, {'Name': 'B', 'dependsOn': '1, none'}]}",
      "/A /B<A" },
    { "a.json", "{'features': [{'name': 'A'}, {'name': 'B', 'blocked_by': ['A']}]}", "/A /B<A" },
    { "a.json", "{'features': {'x': {'name': 'A'}, 'y': {'name': 'B', 'deps': [{'id': 'x'}]}}}",
      "/A /B<A" },
    { "a.json", "{'features': {'ui': [{'name': 'A'}], 'api': [{'name': 'B'}]}}", "ui/A api/B" },
    { "a.json", "{'phases': [{'name': 'One', 'tasks': [{'name': 'A', 'tasks': [{'name': 'B'}]}]}]}",
      "One/A" },
    { "a.json", "{'userStories': [{'id': 'US-1', 'title': 'A', 'passes': true}]}", "/A" },
    { "a.json",
      "{'tasks': [{'id': 1, 'title': 'A'}, {'id': 2, 'title': 'B', 'dependencies': [1.2, 2.1]}]}",
      "/A /B<A" },
    { "/tea/spec.md", "### User Story A — Hot (Priority: P1)\n### User Story B: Cold",
      "tea/Hot tea/Cold" },
    { "/tea/spec.md", "### ユーザーストーリー 1 - 茶（優先度: P1）", "tea/茶" },
    { "/tea/spec.md",
      "# Feature Specification: Old\n## User Scenarios & Testing\n### Primary User Story",
      "Old/Old" },
    { "/.kiro/specs/tea/requirements.md", "### Vereiste 1: Hot\n1. x\n### 2. Cold",
      "tea/Hot tea/Cold" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = g_strdelimit (g_strdup (cases[i].text), "'", '"');
    g_autoptr (TdadImportBatch) batch = read_batch (cases[i].name, text);
    g_autofree char *graph = dup_graph (batch);

    g_assert_cmpstr (graph, ==, cases[i].graph);
  }
}

static void
test_only_scenarios_alone_make_a_spec_from_json (void)
{
  g_autofree char *text = g_strdelimit (
      g_strdup ("[{'name': 'A', 'acceptance': ['Given a, when b, then c', 'WHEN d THEN e']},"
                " {'name': 'B', 'acceptance': ['Given a, when b, then c', 'It is fast'],"
                "  'edgeCases': {'at_night': ['Closed'], 'open': false}},"
                " {'name': 'C', 'scenarios': [{'name': 'Hot', 'given': 'a', 'then': 'b'}]}]"),
      "'", '"');
  g_autoptr (TdadImportBatch) batch = read_batch ("a.json", text);
  g_autofree char *first = dup_outline (batch->items->pdata[0]);
  g_autofree char *third = dup_outline (batch->items->pdata[2]);
  const TdadImportItem *mixed = batch->items->pdata[1];

  g_assert_cmpstr (first, ==,
                   "Scenario: B | Given a | When b | Then c | Scenario: D | When d | Then e");
  g_assert_cmpstr (third, ==, "Scenario: Hot | Given a | Then b");
  g_assert_null (mixed->spec);
  g_assert_cmpstr (mixed->description, ==,
                   "Expected behaviour:\n- Given a, when b, then c\n- It is fast\n\n"
                   "Edge cases:\n- At night:\n  - Closed\n- Open: no");
}

static void
test_names_what_it_leaves_out (void)
{
  static const struct {
    const char *name, *text;
    TdadOmission kind;
    const char *named; /* NULL for no note of that kind */
  } cases[] = {
    { "a.json", "[{'name': 'A', 'status': 'blocked'}]", TDAD_OMITTED_FIELD, "status “blocked”" },
    { "a.json", "[{'name': 'A', 'status': 'pending', 'passes': false}]", TDAD_OMITTED_FIELD, NULL },
    { "a.json", "[{'name': 'A', 'test_cases': [{'id': 'T1', 'description': 'b'}]}]",
      TDAD_OMITTED_FIELD, "test_cases/id" },
    { "a.json",
      "{'phases': [{'name': 'Later', 'goal': 'x', 'tasks': [{'name': 'A', 'status': "
      "'cancelled'}]}]}",
      TDAD_OMITTED_GROUP, "Later" },
    { "a.json", "{'phases': [{'name': 'Soon', 'goal': 'x', 'tasks': [{'name': 'A'}]}]}",
      TDAD_OMITTED_GROUP, NULL },
    { "a.jsonl", EPIC, TDAD_OMITTED_GROUP, "Epic" },
    { "a.jsonl", EPIC, TDAD_OMITTED_SECTION, NULL },
    { "/tea/spec.md", "## Purpose\nTea.\n## REMOVED\n### Requirement: A", TDAD_OMITTED_GROUP,
      "tea" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = g_strdelimit (g_strdup (cases[i].text), "'", '"');
    g_autoptr (TdadImportBatch) batch = read_batch (cases[i].name, text);
    g_autofree char *note = tdad_import_omissions_dup_note (batch->omissions, cases[i].kind);

    if (cases[i].named == NULL)
      g_assert_null (note);
    else
      assert_contains (note, cases[i].named);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/criteria-become-scenarios", test_criteria_become_scenarios);
  g_test_add_func ("/import/text-cannot-add-a-scenario", test_text_cannot_add_a_scenario);
  g_test_add_func ("/import/plans-as-people-write-them", test_plans_as_people_write_them);
  g_test_add_func ("/import/only-scenarios-alone-make-a-spec-from-json",
                   test_only_scenarios_alone_make_a_spec_from_json);
  g_test_add_func ("/import/names-what-it-leaves-out", test_names_what_it_leaves_out);
  return g_test_run ();
}
