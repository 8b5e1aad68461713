#include "proof/tdad-past-green.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "proof/tdad-seal-book.h"
#include "store/history/tdad-history-schema.h"

#define NEVER_PASSED "feature = " FEATURE_NAMED " AND bad_check NOT NULL AND good_check IS NULL"

static gboolean
has_test_that_never_passed (const char *home, const char *key)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_READ);

  tdad_database_run (db, "SELECT 1 FROM tests WHERE " NEVER_PASSED, "s", key);

  gboolean found = tdad_database_next (db);
  return tdad_database_close (db, NULL) && found;
}

static char *
find_sealing (const char *home, const TdadNode *feature)
{
  g_autofree char *proof = tdad_proof_dup_path (feature);
  g_autofree char *literal = g_strconcat (":(literal)", proof, NULL);
  g_autoptr (GBytes) committed = tdad_git_read_file (home, "HEAD", proof);

  return committed != NULL ? tdad_git_run (home, NULL, "log", "-1", "--format=%H",
                                           "--diff-filter=A", "--", literal, NULL)
                           : NULL;
}

/* The trailer may be anywhere in the message, as after a squash merge. */
static char *
find_landing (const char *home, const char *key, const char *sealing)
{
  g_autofree char *escaped = g_regex_escape_string (key, -1);
  g_autofree char *trailer = g_strconcat ("--grep=^ *Tdad-Feature: ", escaped, "\r?$", NULL);
  g_autofree char *earlier = g_strconcat (sealing, "^@", NULL);

  return tdad_git_run (home, NULL, "log", "-1", "--format=%H", "--extended-regexp", trailer, "HEAD",
                       "--not", earlier, "--", NULL);
}

static void
enter_pass (const char *home, const char *key, const char *commit, GStrv titles)
{
  g_autofree char *time
      = tdad_git_run (home, NULL, "log", "-1", "--format=%ct", commit, "--", NULL);
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);

  tdad_database_run (db,
                     "INSERT INTO checks VALUES (NULL, ? * 1000, ?, NULL, NULL, 1) RETURNING id",
                     "ss", time, commit);

  gint64 check = tdad_database_next_int (db);
  for (guint i = 0; titles[i] != NULL; i++)
    tdad_database_run (db, "UPDATE tests SET good_check = ? WHERE title = ? AND " NEVER_PASSED,
                       "lss", check, titles[i], key);
  tdad_database_close (db, NULL);
}

void
tdad_past_green_look_up (const char *home, const TdadNode *feature)
{
  g_autofree char *sealing
      = has_test_that_never_passed (home, feature->key) ? find_sealing (home, feature) : NULL;

  if (tdad_text_is_blank (sealing))
    return;

  g_autofree char *landing = find_landing (home, feature->key, sealing);
  gboolean has_landed = !tdad_text_is_blank (landing);
  const char *commit = has_landed ? landing : sealing;
  g_autoptr (TdadSeal) seal = tdad_seal_book_read_committed (home, feature, commit);
  if (seal != NULL && seal->tests != NULL && (has_landed || !seal->seen_red))
    enter_pass (home, feature->key, commit, seal->tests);
}
