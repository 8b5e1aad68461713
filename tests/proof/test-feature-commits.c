#include "proof/tdad-feature-commits.h"

#define LANDS(hash, key) "\1" hash "\nfeat: x\n\nTdad-Feature: " key "\nTdad-Job: 1\n\n"
#define REVERTS(hash, other) "\1" hash "\nRevert \"x\"\n\nThis reverts commit " other ".\n\n"

#define A "aaaaaaaaaa"
#define B "bbbbbbbbbb"
#define C "cccccccccc"

static const struct {
  const char *name;
  const char *log; /* newest first */
  const char *landed_in;
  const char *standing;
  gboolean were_reverted;
} cases[] = {
  { "none", "", NULL, "", FALSE },
  { "several", LANDS (C, "cart") LANDS (B, "cart/total") LANDS (A, "cart"), NULL, C " " A, FALSE },
  { "reverted", REVERTS (B, A) LANDS (A, "cart"), NULL, "", TRUE },
  { "partly-reverted", REVERTS (C, B) LANDS (B, "cart") LANDS (A, "cart"), NULL, A, FALSE },
  { "revert-reverted", REVERTS (C, B) REVERTS (B, A) LANDS (A, "cart"), NULL, A, FALSE },
  { "built-again", LANDS (C, "cart") REVERTS (B, A) LANDS (A, "cart"), NULL, C, FALSE },
  { "abbreviated", REVERTS (B, "aaaaaaa (feat: x, 2026-01-01)") LANDS (A, "cart"), NULL, "", TRUE },
  { "squashed-with-crlf", "\1" A "\nSquash\r\n\r\n    Tdad-Feature: cart\r\n", NULL, A, FALSE },
  { "moved", LANDS (B, "old") LANDS (A, "old"), B, B " " A, FALSE },
};

static void
test_case (gconstpointer index)
{
  guint i = GPOINTER_TO_UINT (index);
  g_autoptr (TdadFeatureCommits) commits = tdad_feature_commits_parse (cases[i].log);
  g_autoptr (GPtrArray) hashes = tdad_feature_commits_list (commits, "cart", cases[i].landed_in);
  g_autofree char *standing = g_strjoinv (" ", (GStrv)hashes->pdata);

  g_assert_cmpstr (standing, ==, cases[i].standing);
  g_assert_cmpint (tdad_feature_commits_were_reverted (commits, "cart"), ==,
                   cases[i].were_reverted);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/feature-commits/", cases[i].name, NULL);

    g_test_add_data_func (path, GUINT_TO_POINTER (i), test_case);
  }
  return g_test_run ();
}
