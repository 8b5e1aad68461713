#include "proof/mutation/tdad-stored-strength.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-seal.h"
#include "store/tdad-database.h"

struct TdadStrengths {
  const TdadProject *project;
  GHashTable *rows;    /* key → JSON text: its strength, and the files of its job */
  GHashTable *indexes; /* path, or a job's version of a file → TdadLineIndex */
};

/* The files as one feature sees them. */
typedef struct {
  TdadStrengths *strengths;
  JsonObject *job_files; /* path → {after: version}; may be NULL */
} View;

TdadStrengths *
tdad_strengths_load (const TdadProject *project, const TdadNode *only)
{
  TdadStrengths *self = g_new0 (TdadStrengths, 1);
  TdadDatabase *db = tdad_database_open_to_read (project->root);

  self->project = project;
  self->rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->indexes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify)tdad_line_index_free);
  tdad_database_run (db,
                     "SELECT key, json_object('files', job -> 'files', 'strength',"
                     " json(coalesce(job ->> '" TDAD_JOB_STRENGTH "', strength))) FROM features"
                     " WHERE coalesce(job, strength) NOT NULL AND key = coalesce(?, key)",
                     "s", only != NULL ? only->key : NULL);
  while (tdad_database_next (db))
    g_hash_table_insert (self->rows, g_strdup (tdad_database_get_text (db, 0)),
                         g_strdup (tdad_database_get_text (db, 1)));
  tdad_database_close (db, NULL);
  return self;
}

void
tdad_strengths_free (TdadStrengths *self)
{
  g_hash_table_unref (self->rows);
  g_hash_table_unref (self->indexes);
  g_free (self);
}

static const char *
find_jobs_version (JsonObject *job_files, const char *path)
{
  return tdad_json_get_string (tdad_json_get_object (job_files, path), "after");
}

static const TdadLineIndex *
find_index (const char *file, gpointer data)
{
  const View *view = data;
  const char *root = view->strengths->project->root;
  const char *version = find_jobs_version (view->job_files, file);
  g_autofree char *name = version != NULL ? g_strconcat ("/", version, NULL) : g_strdup (file);
  TdadLineIndex *index = g_hash_table_lookup (view->strengths->indexes, name);

  if (index != NULL)
    return index;

  g_autofree char *above = tdad_path_climb (root, &file);
  g_autoptr (GBytes) content
      = version != NULL ? tdad_blob_store_read (root, version) : tdad_file_read (above, file, NULL);
  if (content == NULL)
    return NULL;
  index = tdad_line_index_new (content);
  g_hash_table_insert (view->strengths->indexes, g_steal_pointer (&name), index);
  return index;
}

static char *
hash_tests (const TdadProject *project, const TdadNode *feature, JsonObject *job_files)
{
  GString *hashes = g_string_new (NULL);

  for (TdadFeatureFile role = TDAD_FILE_TEST; role <= TDAD_FILE_ACTION; role++) {
    g_autofree char *path = tdad_feature_find_file (project, feature, role);
    const char *jobs = find_jobs_version (job_files, path);
    g_autofree char *version
        = jobs != NULL ? g_strdup (jobs) : tdad_version_of_path (project->root, path);
    g_autofree char *content = version != NULL ? tdad_version_dup_content (version) : NULL;

    g_string_append_printf (hashes, "%.16s;", content != NULL ? content : "");
  }
  return g_string_free (hashes, FALSE);
}

char *
tdad_strength_hash_tests (const TdadProject *project, const TdadNode *feature)
{
  return hash_tests (project, feature, NULL);
}

TdadStrength *
tdad_strengths_dup (TdadStrengths *self, const TdadNode *feature)
{
  const char *text = g_hash_table_lookup (self->rows, feature->key);
  g_autoptr (JsonObject) row = text != NULL ? tdad_json_parse (text, NULL) : NULL;
  JsonObject *stored = tdad_json_get_object (row, "strength");
  TdadStrength *strength = tdad_strength_from_json (stored);
  View view = { self, tdad_json_get_object (row, "files") };

  if (stored == NULL) {
    g_autoptr (TdadSeal) proof = tdad_proof_read (self->project->root, feature, NULL);

    strength->challenge = proof != NULL ? proof->challenge : TDAD_CHALLENGE_NONE;
  } else if (strength->mutation == TDAD_MUTATION_MEASURED) {
    g_autofree char *tests = hash_tests (self->project, feature, view.job_files);

    tdad_strength_fit (strength, tests, find_index, &view);
  }
  return strength;
}

TdadStrength *
tdad_strength_load (const TdadProject *project, const TdadNode *feature)
{
  g_autoptr (TdadStrengths) strengths = tdad_strengths_load (project, feature);

  return tdad_strengths_dup (strengths, feature);
}

gboolean
tdad_strength_save (const TdadStrength *self, const TdadProject *project, const TdadNode *feature,
                    GError **error)
{
  g_autoptr (JsonObject) json = tdad_strength_to_json (self);
  g_autofree char *text = tdad_json_format (json);
  TdadDatabase *db = tdad_database_open_to_write (project->root);

  tdad_database_ensure_feature (db, feature->key);
  tdad_database_run (db, "UPDATE features SET strength = ? WHERE key = ?", "ss", text,
                     feature->key);
  return tdad_database_close (db, error);
}
