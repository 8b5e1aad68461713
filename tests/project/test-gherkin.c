#include "project/tdad-gherkin.h"

typedef struct {
  const char *name;
  const char *text;
  const char *scenarios; /* joined by | */
} Spec;

static const Spec specs[] = {
  { "empty", "", "" },
  { "prose", "Some notes.\nScenarios are listed elsewhere.\n", "" },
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
  { "french", "# language: fr\nScénario : Un\nPlan du Scénario: Deux\nExemples:\nExemple: Trois\n",
    "Un|Deux|Trois" },
  { "russian", "#language:ru\nСценарий: Вход\nСтруктура сценария: Выход\nПримеры:\n",
    "Вход|Выход" },
  { "japanese", "# language: ja\nシナリオ：ログイン\nシナリオアウトライン: 検索\n例:\n",
    "ログイン|検索" },
  { "chinese", "# language: zh-CN\n场景: 登录\n场景大纲: 搜索\n例子:\n", "登录|搜索" },
  { "arabic", "# language: ar\nسيناريو: دخول\nScenario: خروج\n", "دخول|خروج" },
  { "region", "# language: pt-BR\nCenário: Um\n", "Um" },
  { "foreign-keyword-without-header", "Szenario: Eins\n", "" },
  { "late-language-comment", "Feature: F\n# language: python\nScenario: One\n", "One" },
};

static void
test_reads (gconstpointer data)
{
  const Spec *spec = data;
  g_autoptr (TdadGherkin) gherkin = tdad_gherkin_parse (spec->text);
  g_autofree char *names = g_strjoinv ("|", gherkin->scenarios);

  g_assert_cmpstr (names, ==, spec->scenarios);
  g_assert_null (gherkin->unknown_language);
}

static void
test_unknown_language (void)
{
  g_autoptr (TdadGherkin) gherkin = tdad_gherkin_parse ("# language: en-pirate\nScenario: One\n");

  g_assert_cmpstr (gherkin->unknown_language, ==, "en-pirate");
  g_assert_null (gherkin->scenarios[0]);
}

static void
test_title_matches (void)
{
  static const struct {
    const char *title, *scenario;
    gboolean matches;
  } cases[] = {
    { "Login › [UI-001] wrong PASSWORD!", "[UI] Wrong password", TRUE },
    { "[API-012] cant use an email twice", "Can't use an e-mail twice", TRUE },
    { "Press Save", "Press [Save]", TRUE },
    { "Press Cancel", "Press [Save]", FALSE },
    { "Wrong name", "Wrong password", FALSE },
    { "Page 10", "Page 1", FALSE },
    { "Page 10, then page 1", "Page 1", TRUE },
    { "Invalid name", "Valid name", FALSE },
    { "[UI-001] Something", "UI", FALSE },
    { "Add 3 red apples to the cart", "Add <count> <fruit> to the cart", TRUE },
    { "Add <count> to the cart", "Add <count> to the cart", TRUE },
    { "Add 3 to the list", "Add <count> to the cart", FALSE },
    { "Is 10px wide", "Is <n>px wide", TRUE },
    { "a or d", "a < b and c > d", FALSE },
    { "[UI-001] НЕВЕРНЫЙ пароль", "Неверный пароль", TRUE },
    { "Неверный логин", "Неверный пароль", FALSE },
    { "STRASSE ändern", "Straße a\xcc\x88ndern", TRUE },
    { "用户登录成功。", "登录成功", TRUE },
    { "用户登录失败", "登录成功", FALSE },
    { "[UI-002] تسجيل الدخول", "تسجيل الدخول", TRUE },
    { "कम", "काम", FALSE },
    { "[UI-003] 🎉", "🎉", TRUE },
    { "Anything", "🎉", FALSE },
    { "Anything", "", FALSE },
    { "Anything", "[UI]", FALSE },
    { "half \xf0\x9f emoji", "emoji <", TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    if (tdad_gherkin_title_matches (cases[i].title, cases[i].scenario) != cases[i].matches)
      g_test_fail_printf ("Wrong answer for the scenario “%s”", cases[i].scenario);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (specs); i++) {
    g_autofree char *path = g_strconcat ("/gherkin/reads/", specs[i].name, NULL);

    g_test_add_data_func (path, &specs[i], test_reads);
  }
  g_test_add_func ("/gherkin/unknown-language", test_unknown_language);
  g_test_add_func ("/gherkin/title-matches", test_title_matches);
  return g_test_run ();
}
