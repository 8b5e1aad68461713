#include "stack/compiled/tdad-rust-source.h"

#include "base/tdad-file.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "stack/compiled/tdad-code-text.h"

#define ATTRIBUTE "#\\s*(\\[(?:[^\\[\\]]++|(?-1))*+\\])\\s*"
#define TEST_ATTRIBUTE "#\\s*\\[\\s*(?:\\w+::)*test\\b[^\\]]*\\]\\s*"
#define TEST_FUNCTION                                                                              \
  TEST_ATTRIBUTE "(?:" ATTRIBUTE ")*+(?:(?:pub|async)\\s+)*fn\\s+\\K" TDAD_CODE_NAME
/* `test` alone or in `all(…)`, but not in `not(…)`, or in `any(…)`, which the app may need too. */
#define ONLY_IN_TESTS "cfg\\s*\\(\\s*(?:all\\s*\\((?:[^()]|\\([^()]*\\))*?)?test\\s*[,)]"
#define FOR_TESTS "#\\s*\\[\\s*(?:" ONLY_IN_TESTS "|(?:\\w+::)*(?:test|rstest|test_case)\\b)"
#define MODULE "(?:" ATTRIBUTE ")*+(?:pub\\s*(?:\\([^)]*\\)\\s*)?)?\\bmod\\s+\\w+\\s*;"

/* What may follow the fence of an example that is Rust, and is compiled. */
#define COMPILED "^(rust|should_panic|no_run|compile_fail|edition\\d+|E\\d+|[,\\s])*$"

GPtrArray *
tdad_rust_list_tests (const char *text)
{
  g_autofree char *code = tdad_code_blank (text, TDAD_SYNTAX_RUST);

  return tdad_code_find_all (TEST_FUNCTION, code);
}

/* An item ends with a semicolon or its braces, or before the bracket that holds it closes. */
static const char *
find_item_end (const char *at)
{
  for (int depth = 0; *at != '\0'; at++) {
    depth += (strchr ("([{", *at) != NULL) - (strchr (")]}", *at) != NULL);
    if (depth < 0)
      break;
    if (depth == 0 && (*at == ';' || *at == '}'))
      return at + 1;
  }
  return at;
}

/* A field or a variant ends with its comma. */
static const char *
find_end (const char *item, gsize size)
{
  g_autofree char *head = g_strndup (item, MIN (size, 80));

  return g_regex_match_simple ("^(pub(\\(\\w+\\))?\\s+)?\\w+\\s*(:(?!:)|,|\\()(?<!pub\\()", head,
                               G_REGEX_RAW, 0)
             ? item + strcspn (item, ",;}")
             : find_item_end (item);
}

static void
add_items (GPtrArray *pieces, const char *text)
{
  g_autofree char *code = tdad_code_blank (text, TDAD_SYNTAX_RUST);
  g_autoptr (GRegex) attributes = g_regex_new ("(?:" ATTRIBUTE ")++", G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) for_tests = g_regex_new (FOR_TESTS, G_REGEX_RAW, 0, NULL);
  gssize size = (gssize)strlen (code);

  if (g_regex_match_simple ("\\A\\s*(#!\\[[^\\]]*\\]\\s*)*#!\\[" ONLY_IN_TESTS, code, G_REGEX_RAW,
                            0)) {
    g_ptr_array_add (pieces, g_strdup (text));
    return;
  }
  for (int start = 0, end = 0;;) {
    g_autoptr (GMatchInfo) match = NULL;

    if (!g_regex_match_full (attributes, code, size, end, 0, &match, NULL))
      return;
    g_match_info_fetch_pos (match, 0, &start, &end);
    if (g_regex_match_full (for_tests, code + start, end - start, 0, 0, NULL, NULL)) {
      end = (int)(find_end (code + end, size - end) - code);
      g_ptr_array_add (pieces, g_strndup (text + start, end - start));
    }
  }
}

/* An example is given as a block, named after how it is run. */
static void
add_examples (GPtrArray *pieces, const char *text)
{
  g_autoptr (GPtrArray) lines = tdad_code_find_all ("^\\h*//[/!]\\h*\\K.+", text);
  g_autoptr (GString) example = NULL;
  gboolean is_compiled = FALSE;

  for (guint i = 0; i < lines->len; i++) {
    const char *line = lines->pdata[i];
    gboolean is_fence = g_str_has_prefix (line, "```") || g_str_has_prefix (line, "~~~");

    if (is_fence && example == NULL) {
      const char *how = line + strspn (line, "`~");

      is_compiled = g_regex_match_simple (COMPILED, how, G_REGEX_RAW, 0);
      example = g_string_new (NULL);
      g_string_printf (example, "example (%s) {\n", how);
      g_string_replace (example, "rust", "", 0);
    } else if (is_fence) {
      if (is_compiled)
        g_ptr_array_add (pieces, g_strconcat (example->str, "}", NULL));
      g_string_free (g_steal_pointer (&example), TRUE);
    } else if (example != NULL) {
      /* `# ` only hides a line from readers. */
      g_string_append_printf (example, "%s\n", line + (line[0] == '#' && line[1] <= ' '));
    }
  }
}

GPtrArray *
tdad_rust_list_test_code (const char *text)
{
  GPtrArray *pieces = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  add_items (pieces, text);
  add_examples (pieces, text);
  return pieces;
}

/* Takes @path. */
static void
add_if_present (GPtrArray *paths, const char *root, char *path)
{
  g_autofree char *owned = path;
  g_autofree char *normal = tdad_path_normalize (owned);

  if (normal != NULL && tdad_file_exists (root, normal))
    g_ptr_array_add (paths, g_steal_pointer (&normal));
}

GPtrArray *
tdad_rust_list_included (const char *root, const char *path, const char *text)
{
  g_autoptr (GPtrArray) modules = tdad_code_find_all ("\\bmod\\s+\\K\\w+(?=\\s*;)", text);
  g_autoptr (GPtrArray) files = tdad_code_find_all (
      "(?:#\\[path\\s*=|\\binclude(?:_str|_bytes)?!\\s*\\()\\s*\"\\K[^\"]+", text);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *stem = g_strndup (path, strlen (path) - strlen (".rs"));
  const char *homes[] = { folder, stem };
  GPtrArray *paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < modules->len; i++) {
    for (guint j = 0; j < G_N_ELEMENTS (homes); j++) {
      add_if_present (paths, root, g_strconcat (homes[j], "/", modules->pdata[i], ".rs", NULL));
      add_if_present (paths, root, g_build_filename (homes[j], modules->pdata[i], "mod.rs", NULL));
    }
  }
  for (guint i = 0; i < files->len; i++)
    add_if_present (paths, root, g_build_filename (folder, files->pdata[i], NULL));
  return paths;
}

/* Each module that @text declares, as its `#[cfg]`s without spaces, a line break, and its file. */
static void
add_modules (GHashTable *modules, const char *root, const char *path, const char *text)
{
  g_autofree char *code = tdad_code_blank (text, TDAD_SYNTAX_RUST);
  g_autoptr (GRegex) regex = g_regex_new (MODULE, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int start = 0, end = 0;

  for (g_regex_match (regex, code, 0, &match);
       g_match_info_matches (match) && g_match_info_fetch_pos (match, 0, &start, &end);
       g_match_info_next (match, NULL)) {
    g_autofree char *item = g_strndup (text + start, end - start);
    g_autoptr (GPtrArray) words
        = tdad_code_find_all ("(?:\\bcfg\\s*\\(|\\G(?!\\A))\\s*\\K[^\\s\\]]+", item);
    g_autofree char *conditions = g_strjoinv ("", (GStrv)words->pdata);
    g_autoptr (GPtrArray) files = tdad_rust_list_included (root, path, item);

    for (guint i = 0; i < files->len; i++)
      g_hash_table_add (modules, g_strconcat (conditions, "\n", files->pdata[i], NULL));
  }
}

/* Its own, or those of its modules. */
static gboolean
has_tests (const char *root, const char *path, GHashTable *seen)
{
  g_autofree char *text = g_str_has_suffix (path, ".rs") && g_hash_table_add (seen, g_strdup (path))
                              ? tdad_file_read_text (root, path, NULL)
                              : NULL;

  if (text == NULL)
    return FALSE;

  g_autoptr (GPtrArray) pieces = tdad_rust_list_test_code (text);
  g_autoptr (GPtrArray) included = tdad_rust_list_included (root, path, text);
  gboolean has_any = pieces->len > 0;
  for (guint i = 0; !has_any && i < included->len; i++)
    has_any = has_tests (root, included->pdata[i], seen);
  return has_any;
}

/* A `mod` may move from main.rs to lib.rs, or between cart.rs and cart/mod.rs. */
static void
add_neighbours_modules (GHashTable *modules, const char *root, const char *path)
{
  g_autofree char *folder = tdad_path_dup_folder (path);
  g_autofree char *stem = g_strndup (path, strlen (path) - strlen (".rs"));
  g_auto (GStrv) neighbours = g_new0 (char *, 5);

  neighbours[0] = g_build_filename (folder, "lib.rs", NULL);
  neighbours[1] = g_build_filename (folder, "main.rs", NULL);
  neighbours[2] = g_build_filename (stem, "mod.rs", NULL);
  neighbours[3] = g_strconcat (folder, ".rs", NULL);
  for (char **other = neighbours; *other != NULL; other++) {
    g_autofree char *text = tdad_file_read_text (root, *other, NULL);

    if (text != NULL && !g_str_equal (*other, path))
      add_modules (modules, root, *other, text);
  }
}

gboolean
tdad_rust_drops_tested_module (const char *root, const char *path, const char *before,
                               const char *after)
{
  g_autoptr (GHashTable) old = tdad_text_set_new ();
  g_autoptr (GHashTable) kept = tdad_text_set_new ();
  g_autoptr (GHashTable) seen = tdad_text_set_new ();

  add_modules (old, root, path, before);
  if (g_hash_table_size (old) == 0)
    return FALSE;
  add_modules (kept, root, path, after != NULL ? after : "");
  add_neighbours_modules (kept, root, path);

  g_autoptr (GPtrArray) modules = tdad_text_set_list (old);
  for (guint i = 0; i < modules->len; i++) {
    const char *unconditional = strchr (modules->pdata[i], '\n');

    if (!g_hash_table_contains (kept, modules->pdata[i])
        && !g_hash_table_contains (kept, unconditional)
        && has_tests (root, unconditional + 1, seen))
      return TRUE;
  }
  return FALSE;
}
