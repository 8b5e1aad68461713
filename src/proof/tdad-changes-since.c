#include "proof/tdad-changes-since.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "proof/tdad-fingerprints.h"

#define MAX_COMMITS 20
#define MAX_SUBJECT_CHARS 120

/* How far to look for the commit that took the edits in. */
#define MAX_CANDIDATES 5
#define MAX_EDITS 100

static gboolean
has_same_content (const char *version, const char *other)
{
  g_autofree char *content = tdad_version_dup_content (version != NULL ? version : "");
  g_autofree char *other_content = tdad_version_dup_content (other != NULL ? other : "");

  return g_str_equal (content, other_content);
}

/* Whether the source of @commit is just that of @base with @edits. */
static gboolean
holds_edits (const char *home, const TdadProject *project, const char *base, const char *commit,
             JsonObject *edits)
{
  g_autoptr (GPtrArray) paths = tdad_git_list_difference (home, base, commit, NULL);
  guint found = 0;

  for (guint i = 0; paths != NULL && i < paths->len; i++) {
    if (!tdad_path_is_source (project, paths->pdata[i]))
      continue;
    if (!json_object_has_member (edits, paths->pdata[i]))
      return FALSE;

    g_autoptr (GBytes) content = tdad_git_read_file (home, commit, paths->pdata[i]);
    g_autofree char *version = content != NULL ? tdad_version_of_bytes (content) : NULL;
    if (!has_same_content (version, tdad_json_get_string (edits, paths->pdata[i])))
      return FALSE;
    found++;
  }
  return found == json_object_get_size (edits);
}

/* Oldest first. */
static GStrv
list_commits (const char *home, const char *since)
{
  g_autofree char *lines
      = tdad_git_run (home, NULL, "rev-list", "--reverse", "HEAD", "--not", since, "--", NULL);

  return g_strsplit (lines != NULL ? lines : "", "\n", -1);
}

/* People run the tests first and commit afterwards, and it is that commit which was good. */
static void
find_commit_of_edits (TdadChanges *self, const char *home, const TdadProject *project,
                      JsonObject *edits)
{
  g_auto (GStrv) later = list_commits (home, self->commit);

  for (guint i = 0; self->had_edits && i < MAX_CANDIDATES && later[i] != NULL; i++) {
    if (holds_edits (home, project, self->commit, later[i], edits)) {
      g_free (self->commit);
      self->commit = g_strdup (later[i]);
      self->had_edits = FALSE;
    }
  }
}

static GStrv
list_subjects (const char *home, const char *count, const char *revision, const char *excluded)
{
  g_autofree char *lines = tdad_git_run (home, NULL, "log", "--no-show-signature", "--format=%H %s",
                                         count, revision, excluded, "--", NULL);

  return g_strsplit (lines != NULL ? lines : "", "\n", -1);
}

static char *
dup_subject (const char *line)
{
  return tdad_text_to_line (line + strcspn (line, " "), MAX_SUBJECT_CHARS);
}

static void
add_commits (TdadChanges *self, const char *home)
{
  g_autofree char *excluded = g_strconcat ("^", self->commit, NULL);
  g_auto (GStrv) all = list_commits (home, self->commit);
  g_auto (GStrv) lines = list_subjects (home, "-" G_STRINGIFY (MAX_COMMITS), "HEAD", excluded);

  self->n_commits = g_strv_length (all);
  for (guint i = 0; lines[i] != NULL; i++) {
    JsonObject *entry = tdad_json_append_object (self->commits);
    g_autofree char *commit = g_strndup (lines[i], strcspn (lines[i], " "));
    g_autofree char *subject = dup_subject (lines[i]);

    json_object_set_string_member (entry, "commit", commit);
    json_object_set_string_member (entry, "subject", subject);
  }
}

static void
add_all (GHashTable *set, GPtrArray *taken)
{
  g_autoptr (GPtrArray) paths = taken;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    g_hash_table_add (set, g_utf8_make_valid (paths->pdata[i], -1));
}

static GPtrArray *
list_paths (const TdadChanges *self, const char *home, JsonObject *edits)
{
  g_autoptr (GHashTable) paths = tdad_text_set_new ();
  g_autoptr (GList) edited = self->had_edits ? json_object_get_members (edits) : NULL;

  add_all (paths, tdad_git_list_difference (home, self->commit, "HEAD", NULL));
  add_all (paths, tdad_git_list_changed (home, NULL));
  for (GList *path = edited; path != NULL; path = path->next) {
    g_autofree char *version = tdad_version_of_path (home, path->data);

    if (has_same_content (version, tdad_json_get_string (edits, path->data)))
      g_hash_table_remove (paths, path->data);
    else
      g_hash_table_add (paths, g_strdup (path->data));
  }
  return tdad_text_set_list (paths);
}

TdadChanges *
tdad_changes_since (const char *home, const TdadProject *project, const char *commit,
                    JsonObject *edits)
{
  TdadChanges *self = g_new0 (TdadChanges, 1);

  self->commits = json_array_new ();
  self->had_edits = edits != NULL;
  /* The history may have come from elsewhere, and this goes into git's arguments. */
  if (commit != NULL && g_regex_match_simple ("^[0-9a-f]+$", commit, 0, 0))
    self->commit = g_strdup (commit);
  if (self->commit != NULL && edits != NULL && json_object_get_size (edits) <= MAX_EDITS)
    find_commit_of_edits (self, home, project, edits);

  g_auto (GStrv) own
      = self->commit != NULL ? list_subjects (home, "-1", self->commit, self->commit) : NULL;
  if (own == NULL || own[0] == NULL) {
    self->paths = g_ptr_array_new ();
    return self;
  }
  self->subject = dup_subject (own[0]);
  add_commits (self, home);
  self->paths = list_paths (self, home, edits);
  return self;
}

void
tdad_changes_free (TdadChanges *self)
{
  g_free (self->commit);
  g_free (self->subject);
  json_array_unref (self->commits);
  g_ptr_array_unref (self->paths);
  g_free (self);
}
