#include "project/tdad-skeleton.h"

#include "base/tdad-file.h"
#include "stack/tdad-runner-kinds.h"

#define SPEC_MARKER "#[ \\t]*TODO: Add more scenarios based on requirements"
#define TEST_MARKER "Error\\(\\s*[\"'`]Test not implemented yet[\"'`]"
#define ACTION_MARKER "not implemented yet"

#define GIVEN "Given[ \\t]+(a starting point|the preconditions are met)"
#define WHEN "When[ \\t]+(something happens|the user performs the action)"
#define THEN "Then[ \\t]+(a result can be seen|the expected outcome should occur)"
#define PLACEHOLDER_STEP "(" GIVEN "|" WHEN "|" THEN ")[ \\t]*$"
#define PLACEHOLDER_SCENARIO                                                                       \
  "^[ \\t]*Scenario:[ \\t]*(The first behaviour|.* - Happy Path)\\s+" GIVEN "\\s+" WHEN            \
  "\\s+" THEN "[ \\t]*$(?!\\s*(And|But|When|Then|\\*) )\\n*"
/* Any scenario that has a placeholder step left. */
#define UNFINISHED_SCENARIO                                                                        \
  "^[ \\t]*Scenario:.*\\n((?![ \\t]*Scenario).*\\n)*?[ \\t]*" PLACEHOLDER_STEP
#define SPEC_COMMENTS "^[ \\t]*(" SPEC_MARKER "|# Replace the scenario above.*)[ \\t]*$\\n?"

#define STRING "'(\\\\.|[^'\\\\\\n])*+'|\"(\\\\.|[^\"\\\\\\n])*+\"|`[^`]*+`"
#define COMMENT "(" STRING ")(*SKIP)(*FAIL)|//.*|/\\*[\\s\\S]*?\\*/|^[ \\t]*#.*"
#define TEST_START                                                                                 \
  "(" STRING ")(*SKIP)(*FAIL)|^[ \\t]*(async )?def test"                                           \
  "|(?<![\\w.])(test|it)(\\.(skip|only|fixme|concurrent|each))*\\s*\\("
#define PLACEHOLDER_RESULT                                                                         \
  "(throw new Error\\(|return\\s*\\{[^{}]*errorMessage:)\\s*[\"'`][^\"'`]*" ACTION_MARKER

/* The parts of a skeleton that depend on the feature's name, place or prerequisites. */
#define VARIABLE_PARTS                                                                             \
  "^[ \\t]*Feature:.*|^[ \\t]*Scenario:.* - Happy Path|\\* .* Action$"                             \
  "|/\\*\\*\\s*\\* Test based on Gherkin specification:[\\s\\S]*?\\*/|/\\* global .*\\*/"          \
  "|^(import|const)\\s[^;'\"]*['\"](.*(\\.action\\.[jt]s|tdad-fixtures)|node:(test|assert)|"       \
  "vitest).*"                                                                                      \
  "|perform\\w*Action"                                                                             \
  "|(?<=describe\\()\\s*(" STRING ")|['\"]should complete .* workflow['\"]"

/* The wording of the extension's skeletons, and of ours that have been replaced. */
static const char *const other_wording
    = "Given the preconditions are met When the user performs the action "
      "Then the expected outcome should occur "
      "TDAD fixtures provide automatic trace capture for Golden Packet "
      "test async page tdadTrace TODO Implement test steps here "
      "TODO Implement the business logic for this feature "
      "param Object page Playwright page object param Object context Test context and dependencies "
      "returns Promise Object Returns any data needed by dependent features "
      "TODO Implement action logic here throw new Error not implemented yet "
      "Replace the scenario above, then delete the line below to mark this spec as written "
      "export async function page context await page "
      "test one test for each scenario async it one test for each scenario";

static const char *const skeletons[]
    = { "resources/skeletons/spec.in", "resources/skeletons/action-esm.in",
        "resources/skeletons/action-commonjs.in" };

#define FLAGS (G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF)

static char *
dup_without (const char *text, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, FLAGS, 0, NULL);
  char *rest = g_regex_replace_literal (regex, text, -1, 0, "", 0, NULL);

  return rest != NULL ? rest : g_strdup (text);
}

static guint
count (const char *text, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, FLAGS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  guint found = 0;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    found++;
  return found;
}

static gboolean
has_spec_marker (const char *text)
{
  return strstr (text, "TODO: Add more scenarios") != NULL && count (text, SPEC_MARKER) > 0;
}

static gboolean
is_unwritten_spec (const TdadNode *feature, const char *text)
{
  g_autofree char *finished = dup_without (text, UNFINISHED_SCENARIO);
  g_autoptr (TdadGherkin) spec = tdad_gherkin_parse (finished);
  g_autoptr (TdadGherkin) description = tdad_gherkin_parse (feature->description);

  /* The extension copies the description into the skeleton as it is, with any scenario in it. */
  guint copied = strstr (text, feature->description) != NULL ? description->scenarios->len : 0;
  return spec->scenarios->len <= copied;
}

static gboolean
is_unwritten_test (const char *text)
{
  g_autofree char *code = dup_without (text, COMMENT);

  return count (text, TEST_MARKER) > 0 && count (code, TEST_START) <= count (code, TEST_MARKER);
}

static gboolean
is_unwritten_action (const char *text)
{
  g_autofree char *code = dup_without (text, COMMENT);
  g_autofree char *own = dup_without (code, PLACEHOLDER_RESULT);

  return count (own, "\\b(await|return)\\b") == 0;
}

/* Most files have no marker, and are settled by the first search. */
gboolean
tdad_skeleton_is_unwritten (const TdadNode *feature, TdadFeatureFile role, const char *text)
{
  if (role == TDAD_FILE_SPEC)
    return has_spec_marker (text) && is_unwritten_spec (feature, text);
  return strstr (text, ACTION_MARKER) != NULL
         && (role == TDAD_FILE_TEST ? is_unwritten_test (text) : is_unwritten_action (text));
}

/* Formatters change spaces, quotes and punctuation, but no letter or digit. */
static void
append_letters (GString *letters, const char *text)
{
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    if (g_unichar_isalnum (g_utf8_get_char (p)))
      g_string_append_unichar (letters, g_utf8_get_char (p));
}

static void
append_skeleton (GString *letters, const char *resource)
{
  g_autofree char *text = dup_without (tdad_resource_get_text (resource), "\\{\\w+\\}");

  append_letters (letters, text);
}

/* Covers every runner, since the project may have had another when the skeleton was written. */
static GString *
collect_stock_letters (const TdadNode *feature)
{
  GString *letters = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (skeletons); i++)
    append_skeleton (letters, skeletons[i]);
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++) {
    const TdadRunnerTests *tests = &(*kind)->tests;
    const char *parts[] = { tests->preamble, tests->commonjs_preamble, tests->assertion };

    if (tests->skeleton != NULL)
      append_skeleton (letters, tests->skeleton);
    for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
      append_letters (letters, parts[i] != NULL ? parts[i] : "");
  }
  append_letters (letters, other_wording);
  append_letters (letters, feature->title);
  append_letters (letters, feature->description);
  return letters;
}

GPtrArray *
tdad_skeleton_list_typed (const TdadNode *feature, const char *text)
{
  g_autoptr (GString) stock = collect_stock_letters (feature);
  g_autofree char *fixed = dup_without (text, VARIABLE_PARTS);
  g_auto (GStrv) lines = g_strsplit (fixed, "\n", -1);
  GPtrArray *typed = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; lines[i] != NULL; i++) {
    g_autoptr (GString) letters = g_string_new (NULL);

    append_letters (letters, lines[i]);
    if (strstr (stock->str, letters->str) == NULL)
      g_ptr_array_add (typed, g_strdup (g_strstrip (lines[i])));
  }
  return typed;
}

gboolean
tdad_skeleton_is_kept_in (const TdadNode *feature, const char *skeleton, const char *text)
{
  g_autoptr (GPtrArray) typed = tdad_skeleton_list_typed (feature, skeleton);
  g_autofree char *fixed = dup_without (text, VARIABLE_PARTS);
  g_autoptr (GString) kept = g_string_new (NULL);

  append_letters (kept, fixed);
  for (guint i = 0; i < typed->len; i++) {
    g_autoptr (GString) letters = g_string_new (NULL);

    append_letters (letters, typed->pdata[i]);
    if (strstr (kept->str, letters->str) == NULL)
      return FALSE;
  }
  return TRUE;
}

char *
tdad_skeleton_strip_spec (const char *spec)
{
  return has_spec_marker (spec) ? dup_without (spec, PLACEHOLDER_SCENARIO "|" SPEC_COMMENTS)
                                : g_strdup (spec);
}

static gboolean
keep_line_breaks (const GMatchInfo *match, GString *result, gpointer data)
{
  g_autofree char *text = g_match_info_fetch (match, 0);

  for (const char *p = text; (p = strchr (p, '\n')) != NULL; p++)
    g_string_append_c (result, '\n');
  return FALSE;
}

TdadGherkin *
tdad_skeleton_parse_spec (const char *spec)
{
  g_autoptr (GRegex) regex
      = has_spec_marker (spec) ? g_regex_new (PLACEHOLDER_SCENARIO, FLAGS, 0, NULL) : NULL;
  g_autofree char *own
      = regex != NULL ? g_regex_replace_eval (regex, spec, -1, 0, 0, keep_line_breaks, NULL, NULL)
                      : NULL;

  return tdad_gherkin_parse (own != NULL ? own : spec);
}

gboolean
tdad_skeleton_is_placeholder_title (const char *title)
{
  return g_str_has_suffix (title, "one test for each scenario")
         || g_str_has_suffix (title, "one_for_each_scenario")
         || g_str_has_suffix (title, "one for each scenario");
}
