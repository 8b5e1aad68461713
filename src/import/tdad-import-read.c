#include "import/tdad-import-read.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include <errno.h>
#include <glib/gi18n.h>

#define MOST_ENTRIES 50000

/* Requirements come before plans, since both can be in a list named `features`. */
static const TdadImportFormat *const formats[] = {
  &tdad_import_gherkin,
  &tdad_import_requirements,
  &tdad_import_plan,
};

typedef struct {
  const char *root;
  GPtrArray *items;
  GPtrArray *sources;
  guint n_entries;
} Reader;

static void
free_source (gpointer data)
{
  TdadImportSource *source = data;

  g_free (source->path);
  g_free (source);
}

GPtrArray *
tdad_import_sources_new (void)
{
  return g_ptr_array_new_with_free_func (free_source);
}

static gboolean
has_ending (const char *name, const TdadImportFormat *format)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  for (guint i = 0; format->endings[i] != NULL; i++)
    if (g_str_has_suffix (lower, format->endings[i]))
      return TRUE;
  return FALSE;
}

static TdadImportOutcome
read_as (Reader *self, const TdadImportFormat *format, const TdadImportFile *file, GError **error)
{
  guint first = self->items->len;
  TdadImportOutcome outcome = format->read (file, self->items, error);

  if (outcome == TDAD_IMPORT_FAILED)
    g_prefix_error (error, "%s: ", file->shown);
  if (outcome != TDAD_IMPORT_READ)
    return outcome;

  TdadImportSource source = { g_strdup (file->path), format };
  g_ptr_array_add (self->sources, g_memdup2 (&source, sizeof source));

  /* Without the root, which is another in each clone. */
  gsize root_length = tdad_path_is_within (file->path, self->root) ? strlen (self->root) : 0;
  for (guint i = first; i < self->items->len; i++)
    ((TdadImportItem *)self->items->pdata[i])->source = g_strdup (file->path + root_length);
  return outcome;
}

/* A file that was only found in a folder, not @is_named, may be of no format. */
static gboolean
read_file (Reader *self, const char *real, const char *shown, const char *category,
           gboolean is_named, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (real);
  g_autofree char *name = g_path_get_basename (real);
  g_autofree char *text = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    if (!has_ending (shown, formats[i]))
      continue;
    if (text == NULL && (text = tdad_file_read_text (folder, name, error)) == NULL)
      return FALSE;

    TdadImportOutcome outcome
        = read_as (self, formats[i], &(TdadImportFile){ real, shown, category, text }, error);
    if (outcome != TDAD_IMPORT_OTHER_FORMAT)
      return outcome == TDAD_IMPORT_READ;
  }
  if (!is_named)
    return TRUE;
  if (text == NULL)
    return tdad_fail_invalid (error, _("%s: only .feature and .json files can be imported"),
                              shown);
  return tdad_fail_invalid (error, "%s: %s", shown,
                            _("it is neither a plan, which has a list “features”, nor a "
                              "requirement, which has “feature” and “expected_behavior”"));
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
tdad_import_read (const char *root, const char *path, GPtrArray *items, GPtrArray *sources,
                  GError **error)
{
  Reader reader = { root, items, sources, 0 };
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
