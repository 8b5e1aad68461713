#include "runner/tdad-error-text.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-project.h"
#include <glib/gi18n.h>

#define MAX_FRAMES 20

/* Stands for the root, whose own path may have spaces and brackets in it. */
#define ROOT_MARK "@root/"
#define PATH "(?:" ROOT_MARK ")?\\K[^\\s'\"`():,\\[\\]]+\\.[A-Za-z]\\w*"

#define FRAME                                                                                      \
  "(?J)^\\s+at (?:async )?(?:(?<function>.+?) "                                                    \
  "\\()?(?<file>[^()\\n]+?):(?<line>\\d+)(?::\\d+)?\\)?"                                           \
  "(?: \\{)?$|File \"(?<file>[^\"\\n]+)\", line (?<line>\\d+)(?:, in (?<function>.+))?"            \
  "|^\\s*(?<file>[^\\s:]+\\.\\w+):(?<line>\\d+)(?::|$)"
#define HEADLINE "^\\W*?\\K.*(Error|error|Cannot|Failed|undefined|not found|No such|No module).*$"
#define COMPILER_ERROR "^(\\[ERROR\\] \\K\\S.*\\.\\w+:\\[\\d|\\S+\\.go:\\d+:\\d+: ).*$"
#define MISSING_IN_JAVASCRIPT                                                                      \
  "(?:Cannot find (?:module|package)|[Tt]he requested module|Failed to resolve import|"            \
  "Could not locate module|Failed to load url) ['\"]?\\K[^'\"\\s]+"
#define IMPORTER "(?:imported from|['\"] from|\\) in|Require stack:\\n-) ['\"]?" PATH
#define MISSING_IN_PYTHON "(?:No module named|cannot import name '\\w+' from) '\\K[\\w.]+"
#define MISSING_ELSEWHERE                                                                          \
  "undefined: |undefined reference|cannot find (symbol|function|value|type)|unresolved (import|"   \
  "reference)|fatal error: .*No such file|implicit declaration|cannot load such file|"             \
  "uninitialized constant|is not in (std|GOROOT)|could not be found|package \\S+ does not exist"   \
  "|cannot be applied to given types|no suitable (method|constructor) found|incompatible types"

static char *
find (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, 0) : NULL;
}

static gboolean
append_unescaped (const GMatchInfo *match, GString *text, gpointer data)
{
  g_autofree char *escaped = g_match_info_fetch (match, 1);
  g_autofree char *path = g_uri_unescape_string (escaped, NULL);

  g_string_append (text, path != NULL && g_utf8_validate (path, -1, NULL) ? path : escaped);
  return FALSE;
}

static char *
replace_root (const char *root, const char *text, const char *replacement)
{
  g_autoptr (GRegex) url = g_regex_new ("file://(/\\S+)", 0, 0, NULL);
  g_autofree char *plain = tdad_text_from_output (text, strlen (text));
  g_autofree char *paths
      = g_regex_replace_eval (url, plain, -1, 0, 0, append_unescaped, NULL, NULL);
  g_autofree char *prefix = g_strconcat (root, "/", NULL);
  GString *replaced = g_string_new (paths);

  g_string_replace (replaced, prefix, replacement, 0);
  return g_string_free (replaced, FALSE);
}

static gboolean
is_project_file (const char *root, const char *path)
{
  g_autofree char *normal = path[0] != '/' ? tdad_path_normalize (path) : NULL;

  return normal != NULL && strstr (path, "node_modules/") == NULL
         && strstr (path, "site-packages/") == NULL
         && !tdad_path_is_within (normal, TDAD_STATE_FOLDER) && tdad_file_exists (root, normal);
}

/* Python prints the innermost frame last. */
static gboolean
is_outermost_first (const char *text)
{
  return strstr (text, "\n    at ") == NULL
         && g_regex_match_simple ("Traceback|^E   ", text, G_REGEX_MULTILINE, 0);
}

void
tdad_error_text_digest (const char *root, TdadTestResult *test)
{
  if (test->error == NULL)
    return;

  g_autofree char *old = test->error;
  g_autoptr (GRegex) frame = g_regex_new (FRAME, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GPtrArray *frames = test->capture.frames;

  test->error = replace_root (root, old, "");
  /* Where there is a proper stack, other places in the text only repeat it. */
  const char *stack = strstr (test->error, "\n    at ");
  for (g_regex_match (frame, stack != NULL ? stack : test->error, 0, &match);
       g_match_info_matches (match) && frames->len < MAX_FRAMES; g_match_info_next (match, NULL)) {
    g_autofree char *file = g_match_info_fetch_named (match, "file");
    g_autofree char *line = g_match_info_fetch_named (match, "line");
    g_autofree char *function = g_match_info_fetch_named (match, "function");

    if (!is_project_file (root, file))
      continue;
    tdad_capture_add_frame (&test->capture, file, (guint)g_ascii_strtoull (line, NULL, 10),
                            tdad_text_is_blank (function) ? NULL : function);
    if (is_outermost_first (test->error) && frames->len > 0)
      g_ptr_array_insert (frames, 0, g_ptr_array_steal_index (frames, frames->len - 1));
  }
}

char *
tdad_error_text_dup_headline (const char *root, const char *text)
{
  g_autofree char *relative = replace_root (root, text, "");
  char *line = find ("^(E\\s+|\\s*)\\K\\w*(Error|Exception)\\b.*: .*$", relative);

  if (line == NULL)
    line = find (COMPILER_ERROR, relative);
  if (line == NULL)
    line = find (HEADLINE, relative);
  if (line == NULL)
    line = find ("\\S.*", relative);
  return line != NULL ? g_strstrip (line) : g_strdup ("");
}

/* The innermost file of the project's own that @text names. */
static char *
find_place (const char *root, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (PATH, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  gboolean wants_last = is_outermost_first (text);
  char *place = NULL;

  for (g_regex_match (regex, text, 0, &match);
       g_match_info_matches (match) && (place == NULL || wants_last);
       g_match_info_next (match, NULL)) {
    g_autofree char *path = g_match_info_fetch (match, 0);

    if (is_project_file (root, path)) {
      g_free (place);
      place = tdad_path_normalize (path);
    }
  }
  return place;
}

static gboolean
belongs_to_app (const char *path, const char *test_file)
{
  return path != NULL && !tdad_path_is_within (path, TDAD_FOLDER) && !g_str_equal (path, test_file)
         && strstr (path, "node_modules/") == NULL;
}

/* An alias such as `@/cart`, a folder of the project, or the project's own package. */
static gboolean
names_own_code (const char *root, const char *specifier)
{
  g_autoptr (JsonObject) package = tdad_json_read (root, "package.json", NULL);
  const char *own = tdad_json_get_string (package, "name");
  g_autofree char *top = g_strndup (specifier, strcspn (specifier, "/"));

  return g_str_equal (top, "@") || strchr ("~#$", top[0]) != NULL || tdad_file_exists (root, top)
         || (own != NULL && tdad_path_is_within (specifier, own));
}

static gboolean
imports_from_app (const char *root, const char *test_file, const char *importer,
                  const char *specifier)
{
  if (belongs_to_app (importer, test_file))
    return TRUE;
  if (g_str_has_prefix (specifier, ROOT_MARK))
    return belongs_to_app (specifier + strlen (ROOT_MARK), test_file);
  if (specifier[0] != '.')
    return specifier[0] != '/' && names_own_code (root, specifier);

  g_autofree char *joined = g_build_filename (importer, "..", specifier, NULL);
  g_autofree char *path = tdad_path_normalize (joined);
  return belongs_to_app (path, test_file);
}

static gboolean
is_caused_by_app (const char *root, const char *test_file, const char *text)
{
  g_autofree char *specifier = find (MISSING_IN_JAVASCRIPT, text);
  g_autofree char *module = find (MISSING_IN_PYTHON, text);
  g_autofree char *place = find_place (root, text);
  g_autofree char *importer = find (IMPORTER, text);

  if (specifier != NULL)
    return imports_from_app (root, test_file,
                             importer ? importer
                             : place  ? place
                                      : test_file,
                             specifier);
  if (belongs_to_app (place, test_file))
    return TRUE;
  /* By its name alone, a module that is not written yet looks like one that is not installed. */
  if (module != NULL)
    return !g_regex_match_simple ("^(tests?|conftest|pytest|\\w*helpers?)(_|\\.|$)", module, 0, 0);
  return g_regex_match_simple (MISSING_ELSEWHERE "|AttributeError: module", text, 0, 0);
}

gboolean
tdad_error_text_is_about (const char *test_file, const char *text)
{
  g_autofree char *name = g_path_get_basename (test_file);
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_autofree char *pattern = g_strconcat (
      escaped, "(:\\[?\\d|\\(\\d|\", line|$)| imported from |undefined reference", NULL);

  return g_regex_match_simple (pattern, text, G_REGEX_MULTILINE, 0)
         && g_regex_match_simple ("[Ee]rror|ERROR|" MISSING_ELSEWHERE, text, 0, 0);
}

void
tdad_error_text_blame (const char *root, const char *test_file, const char *text,
                       TdadResult *result)
{
  g_autofree char *marked = replace_root (root, text, ROOT_MARK);
  g_autofree char *relative = replace_root (root, text, "");
  g_autofree char *line = tdad_error_text_dup_headline (root, text);
  g_autofree char *problem = NULL;
  TdadRunEnd end = TDAD_RUN_UNSOUND;

  if (result->tests->len > 0) {
    problem = g_strdup_printf (_("something failed outside the tests: %s"), line);
  } else if (is_caused_by_app (root, test_file, marked)) {
    end = TDAD_RUN_APP_BROKEN;
    problem = g_strdup_printf (_("the code under test does not load: %s"), line);
  } else {
    end = TDAD_RUN_TESTS_BROKEN;
    problem = g_strdup_printf (_("the tests do not load: %s"), line);
  }
  tdad_result_set_end (result, end, problem, relative);
}
