#include "import/tdad-import-parts.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-gherkin.h"
#include <errno.h>
#include <glib/gi18n.h>

#define MOST_ENTRIES 50000
#define IGNORED_LINE "^\\s*(#|@|```|$)"
/* In any language, the first line that is no comment or tag is `Keyword: title`. */
#define HEADING_LINE "^[^:：]{1,40}[:：]\\s*(.*)$"
#define SECTION_LINE "^\\s*(@|[^\\s:：]+( [^\\s:：]+){0,2} ?[:：])"

typedef struct {
  const char *root;
  GPtrArray *items;
  GPtrArray *plans;
  guint n_entries;
} Reader;

static gboolean
has_ending (const char *name, const char *ending)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return g_str_has_suffix (lower, ending);
}

/* Returns the title, which may be empty, and appends the prose below it to @description. */
static char *
read_heading (const char *text, GString *description)
{
  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);
  GStrv line = lines;

  while (*line != NULL && g_regex_match_simple (IGNORED_LINE, *line, 0, 0))
    line++;

  g_auto (GStrv) parts = g_regex_split_simple (HEADING_LINE, *line != NULL ? *line : "", 0, 0);
  if (g_strv_length (parts) < 2)
    return g_strdup ("");
  for (line++; *line != NULL && !g_regex_match_simple (SECTION_LINE, *line, 0, 0); line++)
    if (!g_regex_match_simple (IGNORED_LINE, *line, 0, 0))
      g_string_append_printf (description, "%s%s", description->len > 0 ? "\n" : "",
                              g_strstrip (*line));
  return g_strdup (g_strstrip (parts[1]));
}

static gboolean
add_gherkin (Reader *self, const char *real, const char *shown, const char *text,
             const char *category, GError **error)
{
  g_autoptr (TdadGherkin) gherkin = tdad_gherkin_parse (text);
  g_autoptr (GString) description = g_string_new (NULL);
  g_autofree char *name = g_path_get_basename (real);
  g_autofree char *above = g_path_get_dirname (real);
  g_autofree char *folder = g_path_get_basename (above);

  if (gherkin->unknown_language != NULL)
    return tdad_fail_invalid (error, _("TDAD cannot read Gherkin in the language “%s”"),
                              gherkin->unknown_language);
  if (gherkin->scenarios[0] == NULL)
    return tdad_fail_invalid (error, "%s", _("it has no scenario"));

  g_autofree char *title = read_heading (text, description);
  g_autofree char *stem = g_strndup (name, strcspn (name + 1, ".") + 1);
  TdadImportItem *item
      = tdad_import_items_add (self->items, shown, title[0] != '\0' ? title : stem, error);
  if (item == NULL)
    return FALSE;
  item->identity = g_strconcat ("gherkin/", folder, "/", name, "/", item->title, NULL);
  item->id = g_strdup (name);
  item->description = g_strdup (description->str);
  item->category = g_strdup (category);
  item->spec = tdad_text_with_lf (text);
  return TRUE;
}

static gboolean
add_json (Reader *self, const char *real, const char *shown, const char *text, gboolean is_named,
          GError **error)
{
  TdadImportShape shape = TDAD_IMPORT_UNKNOWN;

  if (!tdad_import_parse_json (shown, text, self->items, &shape, error))
    return FALSE;
  if (shape == TDAD_IMPORT_PLAN)
    g_ptr_array_add (self->plans, g_strdup (real));
  return shape != TDAD_IMPORT_UNKNOWN || !is_named
         || tdad_fail_invalid (error, "%s",
                               _("it is neither a plan, which has a list “features”, nor a "
                                 "requirement, which has “feature” and “expected_behavior”"));
}

/* A file that was only found in a folder, not @is_named, may be some other JSON. */
static gboolean
read_file (Reader *self, const char *real, const char *shown, const char *category,
           gboolean is_named, GError **error)
{
  gboolean is_gherkin = has_ending (shown, ".feature") || has_ending (shown, ".feature.md");
  g_autofree char *folder = g_path_get_dirname (real);
  g_autofree char *name = g_path_get_basename (real);
  g_autofree char *text = NULL;
  guint first = self->items->len;

  if (!is_gherkin && !has_ending (shown, ".json"))
    return !is_named
           || tdad_fail_invalid (error, _("%s: only .feature and .json files can be imported"),
                                 shown);
  if ((text = tdad_file_read_text (folder, name, error)) == NULL)
    return FALSE;
  if (is_gherkin ? !add_gherkin (self, real, shown, text, category, error)
                 : !add_json (self, real, shown, text, is_named, error)) {
    g_prefix_error (error, "%s: ", shown);
    return FALSE;
  }
  /* Without the root, which is another in each clone. */
  for (guint i = first; i < self->items->len; i++)
    ((TdadImportItem *)self->items->pdata[i])->source
        = g_strdup (real + (tdad_path_is_within (real, self->root) ? strlen (self->root) : 0));
  return TRUE;
}

static gboolean
read_folder (Reader *self, const char *real, const char *shown, const char *category,
             GError **error)
{
  g_autoptr (GPtrArray) names = tdad_file_list (real, "");

  if ((self->n_entries += names->len) > MOST_ENTRIES)
    return tdad_fail_invalid (error, _("%s: more than %d files to search; name a smaller folder"),
                              shown, MOST_ENTRIES);
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *child = g_build_filename (real, name, NULL);
    g_autofree char *label = g_filename_display_name (name);
    g_autofree char *child_shown = g_build_filename (shown, label, NULL);

    if (name[0] == '.' || g_str_equal (name, "node_modules")
        || g_file_test (child, G_FILE_TEST_IS_SYMLINK))
      continue;
    if (g_file_test (child, G_FILE_TEST_IS_DIR)
            ? !read_folder (self, child, child_shown, category != NULL ? category : label, error)
            : !read_file (self, child, child_shown, category, FALSE, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
tdad_import_read (const char *root, const char *path, GPtrArray *items, GPtrArray *plans,
                  GError **error)
{
  Reader reader = { root, items, plans, 0 };
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *own = g_build_filename (root, TDAD_WORKFLOWS_FOLDER, NULL);
  g_autofree char *real = realpath (path, NULL);
  guint n_before = items->len;

  if (real == NULL)
    return tdad_fail_invalid (error, "%s: %s", shown, g_strerror (errno));
  if (tdad_path_is_within (real, own))
    return tdad_fail_invalid (error, _("%s: is part of this project’s graph already"), shown);
  if (!g_file_test (real, G_FILE_TEST_IS_DIR))
    return read_file (&reader, real, shown, NULL, TRUE, error);
  return read_folder (&reader, real, shown, NULL, error)
         && (items->len > n_before
             || tdad_fail_invalid (error, _("%s: holds no .feature file, plan or requirement"),
                                   shown));
}
