#include "stack/compiled/tdad-go-source.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "stack/compiled/tdad-code-text.h"

#define NAME TDAD_CODE_NAME
#define NAMES NAME "(?:\\s*,\\s*" NAME ")*+"
#define START "(?:^|;)\\h*"

#define TEST                                                                                       \
  START "func\\s+\\K(?:(?:Test|Fuzz)(?![a-z])[\\w\\x80-\\xff]*+(?=\\s*\\([^)]*(?<!\\w)[TF][\\s,]*" \
        "\\))"                                                                                     \
        "|Example(?![a-z])[\\w\\x80-\\xff]*+(?=\\s*\\(\\s*\\)))"
#define DECLARED START "(?:func|var|const|type)\\s+\\K" NAMES
#define GROUP START "(?:var|const|type)\\s*\\(\\K[^)]*"
/* The receiver's type, a bracket, and the method's name. */
#define METHOD START "func\\s*\\((?:\\s*" NAME "(?=[\\s*]))?[\\s*]*\\K" NAME "[^)]*\\)\\s*" NAME
/* Variables, parameters and fields. */
#define LOCAL                                                                                      \
  NAMES "(?=\\s*:=)|\\b(?:var|const|type)\\h+\\K" NAMES "|(?:^|[(,{;])\\h*\\K" NAMES               \
        "(?=\\h+\\*?[\\w\\[])|(?:^|[,{])\\h*\\K" NAME "(?=:)"
/* After a dot, a name in lower case can only be a field or a method. */
#define USED "(?<![\\w\\x80-\\xff])(?:(?<!\\.)|(?<=\\.\\.)|(?=[A-Z]))" NAME
#define MEMBER "\\." NAME
/* What runs although no test calls it. At the top level, any `=` but a constant's begins an
 * initializer. */
#define HOOK "\\bfunc\\s+(?:TestMain|init)\\b|\\bconst\\s*(?:\\([^)]*\\)|[^;\\n]*)(*SKIP)(*FAIL)|="

char *
tdad_go_dup_package (const char *text)
{
  g_autofree char *code = tdad_code_blank (text, TDAD_SYNTAX_GO);

  return tdad_text_capture ("\\A\\s*package\\s+(\\w+)", code);
}

/* The file's code without what is in braces, or in more than one pair of round brackets. */
static char *
dup_top_level (const char *text)
{
  char *code = tdad_code_blank (text, TDAD_SYNTAX_GO), *end = code;
  int braces = 0, brackets = 0;

  for (const char *p = code; *p != '\0'; p++) {
    braces += *p == '{';
    brackets += *p == '(';
    if (braces <= 0 && brackets <= 1)
      *end++ = *p;
    braces -= *p == '}';
    brackets -= *p == ')';
  }
  *end = '\0';
  return code;
}

/* Without that comment, an example is only compiled. */
static gboolean
has_output (const char *text, const char *example)
{
  g_autofree char *pattern = g_strdup_printf (
      "func\\s+%s\\s*\\((?:(?!^func ).)*?(?://|/\\*)\\s*(?i:(?:unordered )?output:)", example);

  return g_regex_match_simple (pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_DOTALL, 0);
}

GPtrArray *
tdad_go_list_tests (const char *text)
{
  g_autofree char *top = dup_top_level (text);
  GPtrArray *tests = tdad_code_find_all (TEST, top);

  for (guint i = tests->len; i-- > 0;)
    if (g_str_has_prefix (tests->pdata[i], "Example") && !has_output (text, tests->pdata[i]))
      g_ptr_array_remove_index (tests, i);
  return tests;
}

static void
add_words (GHashTable *words, const char *text)
{
  for (const char *start = text, *p = text;; p++) {
    if (g_ascii_isalnum (*p) || *p == '_' || (guchar)*p >= 0x80)
      continue;
    if (p > start)
      g_hash_table_add (words, g_strndup (start, p - start));
    if (*p == '\0')
      return;
    start = p + 1;
  }
}

static void
add_matched_words (GHashTable *words, const char *pattern, const char *code)
{
  g_autoptr (GPtrArray) found = tdad_code_find_all (pattern, code);

  for (guint i = 0; i < found->len; i++)
    add_words (words, found->pdata[i]);
}

static char *
dup_member (const char *name)
{
  return g_strconcat (".", name + strspn (name, " \t\r\n"), NULL);
}

/* Methods count where they extend a type that is declared elsewhere, such as one of the app. They
 * begin with a dot. */
static GHashTable *
collect_declared (const char *text)
{
  g_autofree char *top = dup_top_level (text);
  g_autoptr (GPtrArray) groups = tdad_code_find_all (GROUP, top);
  g_autoptr (GPtrArray) methods = tdad_code_find_all (METHOD, top);
  GHashTable *names = tdad_text_set_new ();

  add_matched_words (names, DECLARED, top);
  for (guint i = 0; i < groups->len; i++)
    add_matched_words (names, START "\\K" NAMES, groups->pdata[i]);
  for (guint i = 0; i < methods->len; i++) {
    const char *method = methods->pdata[i];
    g_autofree char *type = g_strndup (method, strcspn (method, " \t\n[)"));

    if (!g_hash_table_contains (names, type))
      g_hash_table_add (names, dup_member (strrchr (method, ')') + 1));
  }
  return names;
}

guint
tdad_go_count_hooks (const char *text)
{
  g_autofree char *top = dup_top_level (text);
  g_autoptr (GPtrArray) hooks = tdad_code_find_all (HOOK, top);
  g_autoptr (GHashTable) declared = collect_declared (text);
  g_autoptr (GPtrArray) names = tdad_text_set_list (declared);
  guint count = hooks->len;

  for (guint i = 0; i < names->len; i++)
    count += *(char *)names->pdata[i] == '.';
  return count;
}

static gboolean
is_in_set (gpointer name, gpointer value, gpointer set)
{
  return g_hash_table_contains (set, name);
}

/* The names that it uses, and does not declare. */
static GHashTable *
collect_foreign (const char *text)
{
  g_autofree char *code = tdad_code_blank (text, TDAD_SYNTAX_GO);
  g_autoptr (GHashTable) own = collect_declared (text);
  GHashTable *used = tdad_text_set_new ();
  g_autoptr (GPtrArray) members = tdad_code_find_all (MEMBER, code);

  add_matched_words (used, USED, code);
  for (guint i = 0; i < members->len; i++)
    g_hash_table_add (used, g_strdup (members->pdata[i]));
  add_words (own, "_");
  add_matched_words (own, LOCAL, code);
  g_hash_table_foreach_remove (used, is_in_set, own);
  return used;
}

GPtrArray *
tdad_go_list_helpers (const char *root, const char *text, GPtrArray *siblings)
{
  g_autoptr (GHashTable) used = siblings->len > 0 ? collect_foreign (text) : NULL;
  GPtrArray *helpers = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < siblings->len; i++) {
    g_autofree char *other = tdad_file_read_text (root, siblings->pdata[i], NULL);
    g_autoptr (GHashTable) declared = other != NULL ? collect_declared (other) : NULL;

    if (declared != NULL && g_hash_table_find (declared, is_in_set, used) != NULL)
      g_ptr_array_add (helpers, g_strdup (siblings->pdata[i]));
  }
  return helpers;
}

GPtrArray *
tdad_go_list_siblings (const char *root, const char *path)
{
  g_autofree char *folder = tdad_path_dup_folder (path);
  g_autoptr (GPtrArray) names = tdad_file_list (root, folder);
  GPtrArray *siblings = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *sibling = g_build_filename (folder, names->pdata[i], NULL);

    if (g_str_has_suffix (sibling, "_test.go") && !g_str_equal (sibling, path))
      g_ptr_array_add (siblings, g_steal_pointer (&sibling));
  }
  return siblings;
}
