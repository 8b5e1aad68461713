#include "base/tdad-reason.h"
#include "project/spec/tdad-gherkin-language.h"
#include "project/spec/tdad-gherkin.h"

#define STEPS "    When it is used\n    Then it holds\n"
#define ONE "Feature: F\n  Scenario: One\n" STEPS
#define OUTLINE "Feature: F\n  Scenario Outline: Add <n>\n    Then <n> gives <sum>\n"
#define HEADER "      | n | sum |\n"

typedef struct {
  const char *name;
  const char *text;
  const char *scenarios; /* joined by |, with the rows of an outline in brackets */
} Spec;

static const Spec specs[] = {
  { "empty", "", "" },
  { "only-a-title", "@wip\nFeature: F\n  # Later.\n", "" },
  { "keywords",
    "Feature: F\n  Background: Setup\n    Given a\n  Scenario: One\n  Rule: R\n"
    "    Example: Two\n    Scenario Outline: Three <n>\n      Examples: Small\n        | n |\n"
    "    Scenario Template: Four\n      Scenarios: Large\n",
    "One|Two|Three <n>|Four" },
  { "tags-comments-tables",
    "@wip\nFeature: F\n  # Scenario: Old\n  ## Scenario: Older\n  @a @b\n"
    "  Scenario: Issue #4: a colon  \n    Given Scenario: no\n      | Scenario: cell |\n",
    "Issue #4: a colon" },
  { "doc-strings",
    "Feature: F\n  Scenario: One\n    Given a\n      \"\"\"md\n      Scenario: No\n      ```\n"
    "      \"\"\"\n    And b\n      ```gherkin\n      Scenario: No\n      \"\"\"\n      ```\n"
    "  Scenario: Two\n",
    "One|Two" },
  { "unindented-doc-string", "Scenario: One\nGiven a\n```\nScenario: No\n```\nScenario: Two\n",
    "One|Two" },
  { "inline-quotation", "Feature: F\n  ```code``` here\n  Scenario: One\n", "One" },
  { "crlf-and-bom", "\xef\xbb\xbf# language: de\r\nFunktion: F\r\n\tSzenario: Eins\r\n", "Eins" },
  { "nameless", "Scenario:\nScenario: Last", "|Last" },
  { "markdown",
    "# Login\nExample: prose\n```gherkin\nFeature: F\n  Scenario: One\n    Given a\n      ```\n"
    "      Scenario: No\n      ```\n```\nExample: prose\n```js\nScenario: No\n```\n"
    "```gherkin\n  Scenario: Two\n```\n",
    "One|Two" },
  { "markdown-bare-fence", "Notes\n```\n# language: es\nEscenario: Uno\n```\n", "Uno" },
  { "markdown-headings", "# Feature: F\n## Scenario: One\n* Given a\n### Example: Two\n",
    "One|Two" },
  { "top-headings", "# Scenario: Old\n# Scenario: One\n* Given a\n", "One" },
  { "quoted-in-a-description",
    "Feature: F\n  . Scenario: No\n  . When a\n  . Then b\n  when c,\n  then d\n" ONE, "One" },
  { "french", "# language: fr\nScénario : Un\nPlan du Scénario: Deux\nExemples:\nExemple: Trois\n",
    "Un|Deux|Trois" },
  { "russian", "#language:ru\nСценарий: Вход\nСтруктура сценария: Выход\nПримеры:\n",
    "Вход|Выход" },
  { "japanese", "# language: ja\nシナリオ：ログイン\nシナリオアウトライン: 検索\n例:\n",
    "ログイン|検索" },
  { "chinese", "# language: zh-CN\n场景: 登录\n场景大纲: 搜索\n例子:\n", "登录|搜索" },
  { "arabic", "# language: ar\nسيناريو: دخول\nScenario: خروج\n", "دخول|خروج" },
  { "region", "# language: pt-BR\nCenário: Um\n", "Um" },
  { "missing-region", "# language: zh\n功能: F\n場景: 登入\n", "登入" },
  { "code-as-locale", "# Language : DE_at\nSzenario: Eins\n", "Eins" },
  { "danish", "# language: da\nEgenskab: F\n  Scenarie: En\n    Når x\n  Scenarie: To\n", "En|To" },
  { "turkish", "# language: tr\nÖzellik: F\n  Durum: Bir\n  Vaka: İki\n", "Bir|İki" },
  { "pirate", "# language: en-pirate\nAhoy matey!: F\n  Heave to: One\n    Blimey! x\n", "One" },
  { "emoji", "# language: em\n📚: F\n  📖: <n>\n    🎬x\n  📓:\n    |n|\n    |1|\n", "<n>[1]" },
  { "no-header", "Funktionalität: F\n  Szenario: Eins\n    Wenn x\n  Szenario: Zwei\n",
    "Eins|Zwei" },
  { "no-header-nor-feature", "Szenario: Eins\n", "Eins" },
  { "no-header-shared-keywords",
    "Característica: F\n  Esquema do Cenário: Um <n>\n    Quando x\n  Exemplos:\n  |n|\n  |1|\n",
    "Um <n>[Um 1]" },
  { "no-header-mixed", ONE "  Szenario: Zwei\n    Wenn x\n", "One|Zwei" },
  { "foreign-looking-prose", "Feature: F\n  Primer: read this\n  In short\n  Scenario: One\n",
    "One" },
  { "no-break-spaces", ONE "\u00a0\u00a0Scenario\u00a0Outline\u202f:\u00a0Two\u00a0\n", "One|Two" },
  { "wide-spaces", "機能: F\n\u3000シナリオ: 一\n\u3000\u3000もしx\n\u3000シナリオ２：\u3000二\n",
    "一|二" },
  { "invisible", ONE "\u200b  Scenario\u200e: Two\n\ufeffScenario: Three\n", "One|Two|Three" },
  { "other-line-breaks", "Scenario: One\rScenario: Two\u2028Scenario: Three", "One|Two|Three" },
  { "other-case", "# language: ru\nСЦЕНАРИЙ: Вход\nscenario outline: Two\n", "Вход|Two" },
  { "numbered",
    "Scenario 1: A\nScenario #2: B\nScenario3: C\nScenario Outline 4.1b: D\n5. Scenario: E\n"
    "Scenario TC-06: F\nScenario G: G\nScenario (slow): H\n",
    "A|B|C|D|E|F|G|H" },
  { "marked", "**Scenario:** A\n- __Scenario 2: B__\n@id:3 @x Scenario: C: *\n", "A|B|C: *" },
  { "numbered-example", "Feature: F\n  Example 1: prose\n  Example 2: Two\n" STEPS, "Two" },
  { "example-in-a-description", "Scenario: One\n  - Example: prose\n" STEPS, "One" },
  { "descriptions",
    "Feature: F\n  When in doubt, ask.\n  Scenario names are short: so\n  Examples: none\n  "
    "\"\"\"\n"
    "  Scenario: One\n    Note: a description\n      Given a\n",
    "One" },
  { "wrapped-steps", ONE "      and more\n    - a list\n    When b\n  Some notes.\n", "One" },
  { "scenario-after-a-code-block", "```gherkin\n" ONE "```\nScenario: Two\n" STEPS, "One|Two" },
  { "heading-after-plain", ONE "## Scenario: Two\n" STEPS, "One|Two" },
  { "heading-as-caption", "## Scenario: One\n```gherkin\n" ONE "```\n", "One" },
  { "prose-among-headings",
    "# F\nExample: prose\n#### Scenario: One\n- **WHEN** a\n- **THEN** b\n### Requirement: R\n"
    "When asked, it answers.\n#### Scenario: Two\n",
    "One|Two" },
  { "indented-code-block", "1. First\n   ```gherkin\n   Scenario: One\n   ```\n", "One" },
  { "rows",
    OUTLINE "    Examples: Small\n" HEADER
            "      | 1 | 2 |\n      # | 9 | 9 |\n\n      |a\\|b|| x\n"
            "    @big\n    Examples 2:\n      Some prose\n      | sum | n |\n      | 8 | 4 |\n",
    "Add <n>[Add 1,Add a|b,Add 4]" },
  { "rows-of-a-scenario", ONE "      | x |\n      | y |\n    Examples:\n|n|\n|-|\n|-|\n",
    "One[One,One]" },
  { "rows-under-example", OUTLINE "    Example:\n" HEADER "      | 1 | 2 |\n", "Add <n>[Add 1]" },
  { "rows-with-wide-bars", OUTLINE "  Examples：\n\u3000｜n｜sum｜\n\u3000｜一｜二｜\n",
    "Add <n>[Add 一]" },
  { "rows-in-markdown", "## Scenario: Add <n>\n* Then <n>\n### Examples:\n| n |\n|:--|\n| 1 |\n",
    "Add <n>[Add 1]" },
  { "comments-in-an-outline",
    OUTLINE "  # Rule: old\n  ## Scenario: Old\n    Examples:\n" HEADER "      | 1 | 2 |\n",
    "Add <n>[Add 1]" },
  { "late-language-comment", "Feature: F\n# language: python\nScenario: One\n", "One" },
};

/* Each of these would lose a scenario or a row. */
static const struct {
  const char *name;
  const char *text;
  const char *problem;
} unreadable[] = {
  { "unknown-language", "# A note\n# language: Elvish\nScenario: One\n",
    "line 2: “elvish” is not*" },
  { "unknown-region", "#language:no-such\nScenario: One\n", "line 1: “no-such” is not*" },
  { "prose", "Feature: F\n\n  It adds.\n", "line 3: there is text, but no scenario*" },
  { "wrong-header", "# language: fr\nFunktion: F\n  Szenario: Eins\n", "line 2: *no scenario*" },
  { "typo", ONE "  Scenaro: Two\n    When x\n", "line 5: the steps at “Scenaro: Two” belong*" },
  { "typo-first", "Feature: F\n  Scenaro: One\n    When x\n  Scenario: Two\n",
    "line 2: the steps*" },
  { "typo-with-crlf", "Scenario: A\r\n  When x\r\n\r\nScenaro: B\r\n  When x\r\n", "line 4: *" },
  { "typo-unindented", "Scenario: One\nWhen x\nScenaro: Two\nWhen y\n", "line 3: the steps*" },
  { "typo-after-tags", ONE "  @wip\n  Scenaro: Two\n", "line 6: tags belong*" },
  { "typo-before-and", ONE "  Scenaro: Two\n    And x\n", "line 5: the steps*" },
  { "no-keyword-first",
    "Feature: F\n  One\n    When x\n    \"\"\"\n    y\n    \"\"\"\n    Then z\n",
    "line 2: the steps*" },
  { "no-colon", ONE "  Scenario 2 - Two\n  A description\n      here\n" STEPS,
    "line 5: the steps*" },
  { "no-keyword", "Scenario: One\nThen x\n\nRefund\nGiven y\nAnd z\nThen x\n",
    "line 4: the steps*" },
  { "no-heading", "Feature: F\n\n" STEPS "  Scenario: Two\n", "line 3: the steps at “When it*" },
  { "no-keyword-in-markdown", "## Scenario: One\n* Then x\n## Refund\n* When y\n* Then z\n",
    "line 3: the steps*" },
  { "steps-after-examples", OUTLINE "    Examples:\n" HEADER STEPS, "line 6: the steps*" },
  { "open-doc-string", ONE "\"\"\"\ntext\"\"\"\n  Scenario: Two\n", "line 5: *not closed*\"\"\"*" },
  { "two-open-doc-strings", ONE "      ```\n  Scenario: Two\n    Given a\n      ```\n",
    "line 5: *not closed*" },
  { "no-examples-heading", OUTLINE HEADER "      | 1 | 2 |\n", "line 4: *needs “Examples:”*" },
  { "mistyped-examples", OUTLINE "    Exmples:\n" HEADER "      | 1 | 2 |\n",
    "line 5: *“Examples:”*" },
  { "mistyped-second-examples", OUTLINE "    Examples:\n" HEADER "    More:\n" HEADER,
    "line 6: this text splits*" },
  { "row-without-first-bar", OUTLINE "    Examples:\n" HEADER "      | 1 | 2 |\n      2 | 4 |\n",
    "line 7: *begin and end each cell with |" },
  { "table-without-bars", OUTLINE "    Examples:\n      n\tsum\n      1\t2\n",
    "line 4: *no table*" },
  { "short-row", OUTLINE "    Examples:\n" HEADER "      | 1 | 2\n",
    "line 6: *is 1 in this row, but 2*" },
};

static char *
describe (const TdadGherkin *gherkin)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < gherkin->scenarios->len; i++) {
    const TdadScenario *scenario = gherkin->scenarios->pdata[i];

    g_string_append_printf (text, "%s%s", i > 0 ? "|" : "", scenario->name);
    for (guint j = 0; j < scenario->rows->len; j++)
      g_string_append_printf (text, "%s%s%s", j > 0 ? "," : "[", (char *)scenario->rows->pdata[j],
                              j + 1 == scenario->rows->len ? "]" : "");
  }
  return g_string_free (text, FALSE);
}

static void
test_reads (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (specs); i++) {
    g_autoptr (TdadGherkin) gherkin = tdad_gherkin_parse (specs[i].text);
    g_autofree char *found = describe (gherkin);
    g_autofree char *problem = tdad_reason_word (gherkin->problem);

    if (problem != NULL || !g_str_equal (found, specs[i].scenarios)) {
      g_test_message ("%s: %s", specs[i].name, problem != NULL ? problem : found);
      g_test_fail ();
    }
  }
}

static void
test_names_the_problem (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (unreadable); i++) {
    g_autoptr (TdadGherkin) gherkin = tdad_gherkin_parse (unreadable[i].text);
    g_autofree char *problem = tdad_reason_word (gherkin->problem);

    if (problem == NULL || !g_pattern_match_simple (unreadable[i].problem, problem)) {
      g_test_message ("%s: %s", unreadable[i].name, problem != NULL ? problem : "no problem");
      g_test_fail ();
    }
  }
}

static void
test_has_every_language (void)
{
  g_assert_cmpuint (g_strv_length ((GStrv)tdad_gherkin_language_list ()), ==, 80);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gherkin/reads", test_reads);
  g_test_add_func ("/gherkin/names-the-problem", test_names_the_problem);
  g_test_add_func ("/gherkin/has-every-language", test_has_every_language);
  return g_test_run ();
}
