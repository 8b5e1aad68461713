#include "git/tdad-git-command.h"
#include "git/tdad-git-failure.h"

#define LOCKED "fatal: Unable to create '/p/.git/index.lock': File exists."

static void
test_wording (void)
{
  const struct {
    const char *const *arguments;
    const char *output;
    const char *doing;
    const char *advice; /* NULL if the message ends with git's words */
  } cases[] = {
    { WORDS ("update-index"), LOCKED, "could not stage files", "other git command" },
    { WORDS ("update-index"), "Unable to create '.git/index.lock': No space left on device",
      "could not stage files", "Free some space" },
    { WORDS ("commit"), "error: gpg failed to sign the data", "could not make a commit", "Unlock" },
    { WORDS ("reset"), "fatal: a.txt: smudge filter crypt failed", "could not check out",
      "--in-place" },
    { WORDS ("-c", "a=b", "worktree"), "Permission denied", "could not set up a worktree",
      "may write" },
    { WORDS ("--work-tree=x", "checkout-index"), "odd", "could not prepare the new files", NULL },
    { WORDS ("--version"), "odd", "could not read the repository", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_false (tdad_git_fail (&error, cases[i].arguments, cases[i].output));
    g_assert_true (g_str_has_prefix (error->message, cases[i].doing));
    g_assert_nonnull (strstr (error->message, cases[i].output));
    if (cases[i].advice != NULL)
      g_assert_nonnull (strstr (error->message, cases[i].advice));
    else
      g_assert_true (g_str_has_suffix (error->message, "odd)"));
  }
}

static void
test_only_a_held_lock_is_waited_for (void)
{
  static const struct {
    const char *output;
    gboolean is_lock;
  } cases[] = {
    { LOCKED, TRUE },
    { "Konnte '/p/.git/refs/heads/a/b.lock' nicht erstellen: Die Datei existiert bereits", TRUE },
    { "Unable to create '/p/.git/index.lock': No space left on device", FALSE },
    { "Unable to create '/p/.git/index.lock': Permission denied", FALSE },
    { "CONFLICT (content): Merge conflict in web/yarn.lock", FALSE },
    { "cannot lock ref 'refs/heads/main': is at 1 but expected 2", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (tdad_git_failure_is_lock (cases[i].output), ==, cases[i].is_lock);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/git-failure/wording", test_wording);
  g_test_add_func ("/git-failure/only-a-held-lock-is-waited-for",
                   test_only_a_held_lock_is_waited_for);
  return g_test_run ();
}
