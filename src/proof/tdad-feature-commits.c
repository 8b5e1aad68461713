#include "proof/tdad-feature-commits.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "store/tdad-store.h"

#define TRAILER "Tdad-Feature: "
#define REVERTS "This reverts commit "
#define GATHERS "commit "
#define HEX_DIGITS "0123456789abcdef"
#define SHORTEST_HASH 7

typedef struct {
  char *hash;
  GPtrArray *keys;  /* several after a squash merge */
  guint n_gathered; /* the commits that `git merge --squash` lists */
  gboolean is_reverted;
} Commit;

struct TdadFeatureCommits {
  GPtrArray *commits; /* newest first */
  GHashTable *by_hash;
  GHashTable *by_key; /* key → its Commits */
};

static void
free_commit (gpointer data)
{
  Commit *commit = data;

  g_free (commit->hash);
  g_ptr_array_unref (commit->keys);
  g_free (commit);
}

/* `git revert --reference` abbreviates the hash. */
static gboolean
is_among (GHashTable *reverted, const char *hash)
{
  g_autofree char *start = g_strdup (hash);

  for (gsize length = strlen (hash); length >= SHORTEST_HASH; start[--length] = '\0')
    if (g_hash_table_contains (reverted, start))
      return TRUE;
  return FALSE;
}

/* A squash merge indents the messages that it gathers. */
static void
read_line (Commit *commit, GHashTable *reverted, char *line)
{
  if (g_str_has_prefix (line, GATHERS)
      && strspn (line + strlen (GATHERS), HEX_DIGITS) == strlen (commit->hash))
    commit->n_gathered++;
  g_strstrip (line);
  if (g_str_has_prefix (line, TRAILER)) {
    g_ptr_array_add (commit->keys, g_strdup (line + strlen (TRAILER)));
  } else if (g_str_has_prefix (line, REVERTS) && !commit->is_reverted) {
    const char *hash = line + strlen (REVERTS);

    g_hash_table_add (reverted, g_strndup (hash, strspn (hash, HEX_DIGITS)));
  }
}

static void
add_commit (TdadFeatureCommits *self, Commit *commit)
{
  g_ptr_array_add (self->commits, commit);
  g_hash_table_insert (self->by_hash, commit->hash, commit);
  for (guint i = 0; i < commit->keys->len; i++) {
    char *key = commit->keys->pdata[i];

    if (!g_hash_table_contains (self->by_key, key))
      g_hash_table_insert (self->by_key, key, g_ptr_array_new ());
    g_ptr_array_add (g_hash_table_lookup (self->by_key, key), commit);
  }
}

TdadFeatureCommits *
tdad_feature_commits_parse (const char *log)
{
  TdadFeatureCommits *self = g_new0 (TdadFeatureCommits, 1);
  g_auto (GStrv) entries = g_strsplit_set (log, "\1", -1);
  g_autoptr (GHashTable) reverted = tdad_text_set_new ();

  self->commits = g_ptr_array_new_with_free_func (free_commit);
  self->by_hash = g_hash_table_new (g_str_hash, g_str_equal);
  self->by_key
      = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; entries[i] != NULL; i++) {
    g_auto (GStrv) lines = g_strsplit_set (entries[i], "\n", -1);

    if (lines[0] == NULL)
      continue;

    Commit *commit = g_new0 (Commit, 1);
    commit->hash = g_strdup (lines[0]);
    commit->keys = g_ptr_array_new_with_free_func (g_free);
    commit->is_reverted = is_among (reverted, commit->hash);
    for (guint j = 1; lines[j] != NULL; j++)
      read_line (commit, reverted, lines[j]);
    add_commit (self, commit);
  }
  return self;
}

TdadFeatureCommits *
tdad_feature_commits_read (const char *root)
{
  g_autofree char *top = tdad_git_dup_top (root, NULL);
  /* Another project in the same repository may use the same keys. */
  const char *scope = g_strcmp0 (top, root) != 0 ? "." : NULL;
  g_autofree char *log
      = top != NULL
            ? tdad_git_run (root, NULL, "log", "--no-show-signature", "--topo-order",
                            "--full-history", "--fixed-strings", "--grep=" TRAILER,
                            "--grep=" REVERTS, "--format=%x01%H%n%B", "HEAD", "--", scope, NULL)
            : NULL;

  return tdad_feature_commits_parse (log != NULL ? log : "");
}

void
tdad_feature_commits_free (TdadFeatureCommits *self)
{
  g_hash_table_unref (self->by_hash);
  g_hash_table_unref (self->by_key);
  g_ptr_array_unref (self->commits);
  g_free (self);
}

static void
add_standing (const TdadFeatureCommits *self, const char *key, GPtrArray *hashes)
{
  GPtrArray *commits = g_hash_table_lookup (self->by_key, key);

  for (guint i = 0; commits != NULL && i < commits->len; i++) {
    const Commit *commit = commits->pdata[i];

    if (!commit->is_reverted
        && !g_ptr_array_find_with_equal_func (hashes, commit->hash, g_str_equal, NULL))
      g_ptr_array_add (hashes, g_strdup (commit->hash));
  }
}

GPtrArray *
tdad_feature_commits_list (const TdadFeatureCommits *self, const char *key, const char *landed_in)
{
  GPtrArray *hashes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  const Commit *landing = landed_in != NULL ? g_hash_table_lookup (self->by_hash, landed_in) : NULL;

  add_standing (self, key, hashes);
  if (landing != NULL && landing->keys->len == 1)
    add_standing (self, landing->keys->pdata[0], hashes);
  return hashes;
}

static gboolean
is_mixed (const Commit *commit)
{
  for (guint i = 1; i < commit->keys->len; i++)
    if (!g_str_equal (commit->keys->pdata[i], commit->keys->pdata[0]))
      return TRUE;
  return commit->n_gathered > commit->keys->len;
}

const char *
tdad_feature_commits_find_mixed (const TdadFeatureCommits *self, GPtrArray *hashes)
{
  for (guint i = 0; i < hashes->len; i++)
    if (is_mixed (g_hash_table_lookup (self->by_hash, hashes->pdata[i])))
      return hashes->pdata[i];
  return NULL;
}

gboolean
tdad_feature_commits_were_reverted (const TdadFeatureCommits *self, const char *key)
{
  g_autoptr (GPtrArray) standing = tdad_feature_commits_list (self, key, NULL);

  return g_hash_table_contains (self->by_key, key) && standing->len == 0;
}

GPtrArray *
tdad_feature_commits_find (const char *root, const char *key)
{
  g_autoptr (TdadFeatureCommits) commits = tdad_feature_commits_read (root);
  g_autoptr (TdadRecord) record = tdad_store_read_record (root, key, NULL);

  return tdad_feature_commits_list (commits, key, record != NULL ? record->commit : NULL);
}
