#include "proof/tdad-fingerprints.h"

#include "base/tdad-path.h"
#include "graph/tdad-order.h"
#include "proof/tdad-test-sources.h"
#include "stack/tdad-file-role.h"

#define DIGEST_SIZE 32
#define PART_LENGTH 17 /* 16 digits and a separator */

/* The last character of a fingerprint. The first release wrote none, and counted the settings of
 * editors and CI as source.
 */
#define WITHOUT_TOOLING "t"

/* Sums of the files' hashes, so that their order does not matter. */
typedef struct {
  guint64 spec;
  guint64 tests;
  guint64 upstream;
} Sums;

struct TdadFingerprints {
  Sums *sums; /* by the node's index */
  guint64 source;
  guint64 tooling;
};

static guint64
hash_bytes (const char *name, gconstpointer data, gsize length)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  guint8 digest[DIGEST_SIZE];
  gsize size = sizeof digest;
  guint64 number = 0;

  g_checksum_update (checksum, (const guchar *)name, strlen (name) + 1);
  g_checksum_update (checksum, data, length);
  g_checksum_get_digest (checksum, digest, &size);
  for (guint i = 0; i < sizeof number; i++)
    number = number << 8 | digest[i];
  return number;
}

static guint64
hash_file (const char *path, const char *version)
{
  return hash_bytes (path, version,
                     tdad_version_is_plain_file (version) ? TDAD_HASH_LENGTH : strlen (version));
}

static gboolean
is_helpers_data (const char *path)
{
  return (tdad_path_is_within (path, TDAD_WORKFLOWS_FOLDER)
          || tdad_path_is_within (path, TDAD_FOLDER "/helpers"))
         && tdad_path_bears_on_tests (path) && !g_str_has_suffix (path, ".feature");
}

static gboolean
is_source_or_tooling (const TdadProject *project, const char *path)
{
  /* In .tdad/, only shared helpers and the runner's own code are source. */
  if (tdad_path_is_within (path, TDAD_FOLDER))
    return (tdad_path_is_code (path) || is_helpers_data (path))
           && !g_str_equal (path, TDAD_FIXTURES_FILE)
           && tdad_graph_find_owner (project->graph, path) == NULL;
  /* The plan of another project in the repository is not source either. */
  return strstr (path, "/" TDAD_FOLDER "/") == NULL
         && !tdad_path_is_documentation (path, project->config->docs_folder);
}

gboolean
tdad_path_is_source (const TdadProject *project, const char *path)
{
  return is_source_or_tooling (project, path) && !tdad_path_is_tooling (path);
}

static void
add_files (TdadFingerprints *self, const TdadProject *project, const TdadSnapshot *snapshot,
           GHashTable *byproducts)
{
  GHashTableIter iter;
  gpointer path = NULL;
  gpointer version = NULL;

  for (g_hash_table_iter_init (&iter, snapshot->versions);
       g_hash_table_iter_next (&iter, &path, &version);) {
    const TdadNode *owner = tdad_graph_find_owner (project->graph, path);
    gboolean is_spec
        = g_str_has_suffix (path, ".feature") || g_str_has_suffix (path, ".feature.md");

    if (g_hash_table_contains (byproducts, path)
        && g_hash_table_contains (snapshot->untracked, path))
      continue;
    if (owner != NULL && is_spec)
      self->sums[owner->index].spec += hash_file (path, version);
    else if (owner != NULL && tdad_path_bears_on_tests (path))
      self->sums[owner->index].tests += hash_file (path, version);
    else if (owner == NULL && is_source_or_tooling (project, path))
      *(tdad_path_is_tooling (path) ? &self->tooling : &self->source) += hash_file (path, version);
  }
}

static guint64
hash_stored (const TdadSnapshot *snapshot, const char *path)
{
  return path != NULL ? hash_file (path, tdad_snapshot_get (snapshot, path)) : 0;
}

TdadFingerprints *
tdad_fingerprints_new (const TdadProject *project, const TdadSnapshot *snapshot,
                       GHashTable *byproducts)
{
  TdadFingerprints *self = g_new0 (TdadFingerprints, 1);
  g_autoptr (GPtrArray) order = tdad_graph_order (project->graph);
  g_autofree guint64 *passed_on = g_new0 (guint64, project->graph->nodes->len);

  self->sums = g_new0 (Sums, project->graph->nodes->len);
  add_files (self, project, snapshot, byproducts);
  for (guint i = 0; i < order->len; i++) {
    const TdadNode *feature = order->pdata[i];
    g_autoptr (GPtrArray) needed = tdad_node_list_needed (feature);
    Sums *sums = &self->sums[feature->index];

    sums->spec += hash_stored (snapshot, feature->stored_spec);
    sums->tests += hash_stored (snapshot, feature->stored_test)
                   + hash_stored (snapshot, feature->stored_action);
    for (guint j = 0; j < needed->len; j++)
      sums->upstream += passed_on[((TdadNode *)needed->pdata[j])->index];
    passed_on[feature->index] = hash_bytes (feature->key, sums, sizeof *sums);
  }
  return self;
}

void
tdad_fingerprints_free (TdadFingerprints *self)
{
  g_free (self->sums);
  g_free (self);
}

static char *
format (const Sums *sums, guint64 source, const char *ending)
{
#define PART "%016" G_GINT64_MODIFIER "x."
  return g_strdup_printf (PART PART PART PART "%s", sums->spec, sums->tests, sums->upstream, source,
                          ending);
}

char *
tdad_fingerprints_dup (const TdadFingerprints *self, const TdadNode *feature)
{
  return format (&self->sums[feature->index], self->source, WITHOUT_TOOLING);
}

TdadDrift
tdad_fingerprints_compare (const TdadFingerprints *self, const TdadNode *feature,
                           const char *earlier)
{
  gboolean has_tooling = earlier != NULL && !g_str_has_suffix (earlier, WITHOUT_TOOLING);
  g_autofree char *now
      = format (&self->sums[feature->index], self->source + (has_tooling ? self->tooling : 0), "");

  for (TdadDrift drift = TDAD_DRIFT_SPEC; drift <= TDAD_DRIFT_SOURCE; drift++)
    if (earlier == NULL || strncmp (now, earlier, (gsize)drift * PART_LENGTH) != 0)
      return drift;
  return TDAD_DRIFT_NONE;
}
