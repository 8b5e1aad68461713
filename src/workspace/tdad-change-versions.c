#include "workspace/tdad-change-versions.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-diff.h"
#include "git/tdad-git.h"
#include "proof/tdad-blob-store.h"

TdadChangeVersions *
tdad_change_versions_new (const char *root, const char *base, const char *head)
{
  TdadChangeVersions *self = g_new0 (TdadChangeVersions, 1);

  self->root = g_strdup (root);
  self->base = g_strdup (base);
  self->head = g_strdup (head);
  return self;
}

TdadChangeVersions *
tdad_change_versions_new_for_commit (const char *root, const char *commit)
{
  g_autofree char *head = tdad_git_resolve (root, commit);
  g_autofree char *parent = head != NULL ? g_strconcat (head, "~", NULL) : NULL;
  g_autofree char *base = head != NULL ? tdad_git_resolve (root, parent) : NULL;

  /* A first commit is compared with the empty tree. */
  if (head != NULL && base == NULL)
    base = tdad_git_run (root, NULL, "hash-object", "-t", "tree", "/dev/null", NULL);
  return base != NULL ? tdad_change_versions_new (root, base, head) : NULL;
}

TdadChangeVersions *
tdad_change_versions_new_for_files (const char *root, const TdadChangeSet *files)
{
  TdadChangeVersions *self = tdad_change_versions_new (root, NULL, NULL);
  g_autoptr (JsonObject) json = tdad_change_set_to_json (files);

  self->files = tdad_change_set_from_json (json);
  return self;
}

void
tdad_change_versions_free (TdadChangeVersions *self)
{
  g_free (self->root);
  g_free (self->base);
  g_free (self->head);
  g_clear_pointer (&self->files, tdad_change_set_free);
  g_free (self);
}

char *
tdad_change_versions_format (const TdadChangeVersions *self)
{
  g_autoptr (JsonObject) json = json_object_new ();

  json_object_set_string_member (json, "base", self->base);
  json_object_set_string_member (json, "head", self->head);
  if (self->files != NULL)
    json_object_set_object_member (json, "files", tdad_change_set_to_json (self->files));
  return tdad_json_format (json);
}

TdadChangeVersions *
tdad_change_versions_parse (const char *root, const char *text)
{
  g_autoptr (JsonObject) json = text != NULL ? tdad_json_parse (text, NULL) : NULL;
  const char *base = tdad_json_get_string (json, "base");
  const char *head = tdad_json_get_string (json, "head");
  JsonObject *files = tdad_json_get_object (json, "files");

  if (files == NULL && (base == NULL || head == NULL))
    return NULL;

  TdadChangeVersions *self = tdad_change_versions_new (root, base, head);
  self->files = files != NULL ? tdad_change_set_from_json (files) : NULL;
  return self;
}

GBytes *
tdad_change_versions_read (const TdadChangeVersions *self, const char *path, TdadSide side)
{
  if (self->files == NULL)
    return tdad_git_read_file (self->root, side == TDAD_SIDE_AFTER ? self->head : self->base, path);

  const TdadChangedFile *file = tdad_change_set_get (self->files, path);
  return file != NULL ? tdad_blob_store_read (self->root,
                                              side == TDAD_SIDE_AFTER ? file->after : file->before)
                      : tdad_file_read (self->root, path, NULL);
}

static GPtrArray *
list_paths (const TdadChangeVersions *self, GError **error)
{
  return self->files != NULL ? tdad_change_set_list (self->files, NULL)
                             : tdad_git_list_difference (self->root, self->base, self->head, error);
}

static gboolean
is_same (GBytes *one, GBytes *other)
{
  return one == NULL || other == NULL ? one == other : g_bytes_equal (one, other);
}

/* @start may be NULL. */
static char *
join_diffs (const char *start, TdadDiffBatch *batch, GError **error)
{
  g_autoptr (GPtrArray) diffs = tdad_diff_batch_run (batch, error);
  GString *diff = g_string_new (start);

  for (guint i = 0; diffs != NULL && i < diffs->len; i++)
    g_string_append (diff, diffs->pdata[i]);
  return g_string_free (diff, diffs == NULL);
}

char *
tdad_change_versions_diff (const TdadChangeVersions *self, GError **error)
{
  g_autoptr (GPtrArray) paths = list_paths (self, error);
  g_autofree char *of_git = paths != NULL && self->files == NULL
                                ? tdad_diff_commits (self->root, self->base, self->head, error)
                                : NULL;
  g_autoptr (TdadDiffBatch) batch = tdad_diff_batch_new ();

  if (paths == NULL || (self->files == NULL && of_git == NULL))
    return NULL;
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];

    /* git has left out the rest of a monorepo. */
    if (self->files == NULL && !g_str_has_prefix (path, "../"))
      continue;

    g_autoptr (GBytes) before = tdad_change_versions_read (self, path, TDAD_SIDE_BEFORE);
    g_autoptr (GBytes) after = tdad_change_versions_read (self, path, TDAD_SIDE_AFTER);
    tdad_diff_batch_add (batch, path, before, after);
  }
  return join_diffs (of_git, batch, error);
}

/* What @earlier would have made of the file, had it begun where @self does. */
static GBytes *
carry_over (const TdadChangeVersions *self, const TdadChangeVersions *earlier, const char *path)
{
  g_autoptr (GBytes) before = tdad_change_versions_read (earlier, path, TDAD_SIDE_BEFORE);
  g_autoptr (GBytes) after = tdad_change_versions_read (earlier, path, TDAD_SIDE_AFTER);
  g_autoptr (GBytes) onto = tdad_change_versions_read (self, path, TDAD_SIDE_BEFORE);

  if (is_same (before, onto))
    return g_steal_pointer (&after);

  GBytes *merged = after != NULL && onto != NULL && !is_same (before, after)
                       ? tdad_diff_carry_over (before, after, onto)
                       : NULL;
  return merged != NULL ? merged : g_steal_pointer (&onto);
}

char *
tdad_change_versions_diff_since (const TdadChangeVersions *self, const TdadChangeVersions *earlier,
                                 GError **error)
{
  if (self->files == NULL && g_strcmp0 (self->base, earlier->base) == 0) {
    g_autoptr (TdadChangeVersions) since
        = tdad_change_versions_new (self->root, earlier->head, self->head);
    return tdad_change_versions_diff (since, error);
  }

  g_autoptr (GPtrArray) now = list_paths (self, error);
  g_autoptr (GPtrArray) then = now != NULL ? list_paths (earlier, error) : NULL;
  g_autoptr (GHashTable) all = tdad_text_set_new ();
  g_autoptr (GHashTable) was_changed = tdad_text_set_new ();
  g_autoptr (TdadDiffBatch) batch = tdad_diff_batch_new ();

  if (then == NULL)
    return NULL;
  for (guint i = 0; i < now->len; i++)
    g_hash_table_add (all, g_strdup (now->pdata[i]));
  for (guint i = 0; i < then->len; i++) {
    g_hash_table_add (all, g_strdup (then->pdata[i]));
    g_hash_table_add (was_changed, g_strdup (then->pdata[i]));
  }

  g_autoptr (GPtrArray) paths = tdad_text_set_list (all);
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    g_autoptr (GBytes) known = g_hash_table_contains (was_changed, path)
                                   ? carry_over (self, earlier, path)
                                   : tdad_change_versions_read (self, path, TDAD_SIDE_BEFORE);
    g_autoptr (GBytes) after = tdad_change_versions_read (self, path, TDAD_SIDE_AFTER);

    if (!is_same (known, after))
      tdad_diff_batch_add (batch, path, known, after);
  }
  return join_diffs (NULL, batch, error);
}
