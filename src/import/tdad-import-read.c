#include "import/tdad-import-read.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include <errno.h>
#include <glib/gi18n.h>

#define MOST_ENTRIES 50000

/* The feature list comes last of those in JSON, since it takes almost any list. */
static const TdadImportFormat *const formats[] = {
  &tdad_import_gherkin,      &tdad_import_spec_kit,    &tdad_import_openspec, &tdad_import_kiro,
  &tdad_import_beads,        &tdad_import_task_master, &tdad_import_ralph,    &tdad_import_github,
  &tdad_import_requirements, &tdad_import_plan,
};

static void
free_source (gpointer data)
{
  TdadImportSource *source = data;

  g_free (source->path);
  g_free (source);
}

TdadImportBatch *
tdad_import_batch_new (const char *root)
{
  TdadImportBatch batch
      = { g_strdup (root), tdad_import_items_new (), g_ptr_array_new_with_free_func (free_source),
          tdad_text_set_new (), tdad_import_omissions_new () };

  return g_memdup2 (&batch, sizeof batch);
}

void
tdad_import_batch_free (TdadImportBatch *self)
{
  g_free (self->root);
  g_ptr_array_unref (self->items);
  g_ptr_array_unref (self->sources);
  g_hash_table_unref (self->paths);
  tdad_import_omissions_free (self->omissions);
  g_free (self);
}

/* One file */

static gboolean
has_name (const TdadImportFile *file, const char *pattern)
{
  return pattern != NULL && g_regex_match_simple (pattern, file->shown, G_REGEX_CASELESS, 0);
}

static gboolean
may_be (const TdadImportFile *file, const TdadImportFormat *format)
{
  return has_name (file, file->is_named ? format->named : format->found);
}

static gboolean
may_be_any (const TdadImportFile *file)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (may_be (file, formats[i]))
      return TRUE;
  return FALSE;
}

static JsonObject *
parse_json (TdadImportFile *file, GError **error)
{
  file->is_bare_list = file->text[strspn (file->text, " \t\r\n")] == '[';

  g_autofree char *wrapped
      = file->is_bare_list ? g_strconcat ("{\"features\":", file->text, "\n}", NULL) : NULL;
  return tdad_json_parse (wrapped != NULL ? wrapped : file->text, error);
}

static void
add_source (TdadImportBatch *self, const TdadImportFile *file, const TdadImportFormat *format,
            guint first_item)
{
  TdadImportSource source = { g_strdup (file->path), format };
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);

  g_ptr_array_add (self->sources, g_memdup2 (&source, sizeof source));
  g_hash_table_add (self->paths, g_strdup (file->path));
  for (guint i = first_item; i < self->items->len; i++) {
    TdadImportItem *item = self->items->pdata[i];

    /* Without the root, which is another in each clone. */
    if (item->source == NULL)
      item->source = g_strdup (file->path + (file->in_project != NULL ? strlen (self->root) : 0));
    item->n_namesakes = GPOINTER_TO_UINT (g_hash_table_lookup (counts, item->identity));
    g_hash_table_insert (counts, item->identity, GUINT_TO_POINTER (item->n_namesakes + 1));
  }
}

/* A file that was only found in a folder may be of no format. */
static gboolean
pass_over (const TdadImportFile *file, GError **error)
{
  gboolean is_markdown = has_name (file, TDAD_IMPORT_MARKDOWN_NAME);

  if (!file->is_named && is_markdown)
    tdad_import_omit (file->omissions, TDAD_OMITTED_FILE, file->shown);
  if (!file->is_named)
    return TRUE;
  if (!is_markdown)
    return tdad_fail_invalid (
        error, "%s: %s", file->shown,
        _("it is neither a plan, which has a list of features, stories, tasks "
          "or issues, nor a requirement, which has “feature”"));
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               _("%s: it has no stories or requirements as Spec Kit, OpenSpec or Kiro write them"),
               file->shown);
  return FALSE;
}

static gboolean
read_in_first_format (TdadImportBatch *self, TdadImportFile *file, GError **error)
{
  g_autoptr (JsonObject) json = NULL;
  guint first_item = self->items->len;

  file->omissions = self->omissions;
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    if (!may_be (file, formats[i]))
      continue;
    if (formats[i]->is_json && json == NULL)
      file->json = json = parse_json (file, error);

    TdadImportOutcome outcome = formats[i]->is_json && json == NULL
                                    ? TDAD_IMPORT_FAILED
                                    : formats[i]->read (file, self->items, error);
    if (outcome == TDAD_IMPORT_FAILED)
      g_prefix_error (error, "%s: ", file->shown);
    if (outcome == TDAD_IMPORT_READ)
      add_source (self, file, formats[i], first_item);
    if (outcome != TDAD_IMPORT_OTHER_FORMAT)
      return outcome == TDAD_IMPORT_READ;
  }
  return pass_over (file, error);
}

gboolean
tdad_import_read_text (TdadImportBatch *self, const char *name, const char *text, GError **error)
{
  return read_in_first_format (
      self, &(TdadImportFile){ .path = name, .shown = name, .is_named = TRUE, .text = text },
      error);
}

static gboolean
read_file (TdadImportBatch *self, TdadImportFile file, GError **error)
{
  if (g_hash_table_contains (self->paths, file.path))
    return TRUE;
  if (!may_be_any (&file))
    return !file.is_named
           || tdad_fail_invalid (
               error, _("%s: only .feature, .md, .json and .jsonl files can be imported"),
               file.shown);

  g_autofree char *folder = g_path_get_dirname (file.path);
  g_autofree char *name = g_path_get_basename (file.path);
  g_autofree char *text = tdad_file_read_text (folder, name, error);
  g_autofree char *in_project = tdad_path_is_within (file.path, self->root)
                                    ? g_filename_display_name (file.path + strlen (self->root) + 1)
                                    : NULL;
  file.text = text;
  file.in_project = in_project;
  return text != NULL && read_in_first_format (self, &file, error);
}

/* Folders */

static gboolean
read_folder (TdadImportBatch *self, const TdadImportFile *folder, guint *n_entries, GError **error)
{
  g_autoptr (GPtrArray) names = tdad_file_list (folder->path, "");

  if ((*n_entries += names->len) > MOST_ENTRIES)
    return tdad_fail_invalid (error, _("%s: more than %d files to search; name a smaller folder"),
                              folder->shown, MOST_ENTRIES);
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *path = g_build_filename (folder->path, name, NULL);
    g_autofree char *label = g_filename_display_name (name);
    g_autofree char *shown = g_build_filename (folder->shown, label, NULL);
    TdadImportFile child = { .path = path, .shown = shown, .category = folder->category };
    gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

    if (name[0] == '.' || g_str_equal (name, "node_modules")
        || g_file_test (path, G_FILE_TEST_IS_SYMLINK))
      continue;
    if (is_folder && child.category == NULL)
      child.category = label;
    if (is_folder ? !read_folder (self, &child, n_entries, error) : !read_file (self, child, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
has_source_in (const TdadImportBatch *self, const char *folder)
{
  for (guint i = self->sources->len; i > 0; i--)
    if (tdad_path_is_within (((TdadImportSource *)self->sources->pdata[i - 1])->path, folder))
      return TRUE;
  return FALSE;
}

static gboolean
fail_without_plan (const TdadImportBatch *self, const char *folder, GError **error)
{
  g_autofree char *unknown = tdad_import_omissions_dup_note (self->omissions, TDAD_OMITTED_FILE);

  if (unknown != NULL)
    return tdad_fail_invalid (error, "%s: %s", folder, unknown);
  return tdad_fail_invalid (error, _("%s: contains no .feature file, plan or requirement"),
                            folder);
}

gboolean
tdad_import_read (TdadImportBatch *self, const char *path, GError **error)
{
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *own = g_build_filename (self->root, TDAD_WORKFLOWS_FOLDER, NULL);
  g_autofree char *real = realpath (path, NULL);
  TdadImportFile file = { .path = real, .shown = shown, .is_named = TRUE };
  guint n_entries = 0;

  if (real == NULL)
    return tdad_fail_invalid (error, "%s: %s", shown, g_strerror (errno));
  if (tdad_path_is_within (real, own))
    return tdad_fail_invalid (error, _("%s: is part of this project’s plan already"), shown);
  if (!g_file_test (real, G_FILE_TEST_IS_DIR))
    return read_file (self, file, error);
  return read_folder (self, &file, &n_entries, error)
         && (has_source_in (self, real) || fail_without_plan (self, shown, error));
}

static void
look_for_plan (const char *root, const char *place, GArray *plans)
{
  g_autoptr (TdadImportBatch) batch = tdad_import_batch_new (root);
  g_autofree char *path = g_build_filename (root, place, NULL);

  if (!tdad_file_check_inside (root, place, NULL) || !tdad_import_read (batch, path, NULL)
      || batch->items->len == 0)
    return;

  const TdadImportSource *source = batch->sources->pdata[0];
  TdadFoundPlan plan = { place, source->format->name, batch->items->len };
  g_array_append_val (plans, plan);
}

GArray *
tdad_import_find_plans (const char *root)
{
  GArray *plans = g_array_new (FALSE, FALSE, sizeof (TdadFoundPlan));

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    for (const char *const *place = formats[i]->places; *place != NULL; place++)
      look_for_plan (root, *place, plans);
  return plans;
}

char *
tdad_found_plan_describe (const TdadFoundPlan *self)
{
  /* Translators: a file or folder, the name of its format, and a count */
  return g_strdup_printf (
      ngettext ("%s (%s, %u feature)", "%s (%s, %u features)", self->n_features), self->path,
      self->format, self->n_features);
}
