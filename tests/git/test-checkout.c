/* Landings and commits on real repositories. Each case is shell: what happens before, and what must
 * be true afterwards. */

#include "base/tdad-file.h"
#include "git/tdad-checkout.h"
#include "git/tdad-git.h"
#include "process/tdad-command.h"
#include <glib/gstdio.h>

#define START                                                                                      \
  "git init -q -b main; git config user.name T; git config user.email t@example.invalid;"          \
  "mkdir dir; for f in a gone other dir/in; do echo old > $f; done; git add -A; git commit -qm "   \
  "base;"

/* The branch `new` changes a, removes gone, and adds sub/added. */
#define USUAL "echo new > a; rm gone; mkdir sub; echo new > sub/added"
#define UNTOUCHED "test $(git rev-parse main) != $(git rev-parse new);"
#define CLEAN "test -z \"$(git status --porcelain)\"; git diff-files --quiet;"

static void
shell (const char *folder, const char *script)
{
  g_autoptr (TdadCommand) sh
      = tdad_command_run (folder, (const char *[]){ "sh", "-exc", script, NULL }, NULL, NULL);

  if (sh->exit_code != 0)
    g_error ("%s", sh->complaint);
}

static char *
make_repository (void)
{
  g_autofree char *made = g_dir_make_tmp ("tdad-test-XXXXXX", NULL);
  char *top = realpath (made, NULL);

  shell (top, START);
  return top;
}

static void
finish (const char *top, const char *check)
{
  g_autofree char *above = g_path_get_dirname (top);
  g_autofree char *name = g_path_get_basename (top);

  shell (top, check);
  shell (top, "test -z \"$(find .git -name 'tdad-*' -o -name '*.lock')\"");
  tdad_file_remove_tree (above, name);
}

static gboolean
is_skeleton (const char *file, gpointer unused)
{
  g_autofree char *text = NULL;

  return g_file_get_contents (file, &text, NULL, NULL) && g_str_equal (text, "skeleton\n");
}

typedef struct {
  const char *name;
  const char *change;
  const char *users_doing;
  const char *complaint; /* NULL if it lands */
  const char *check;
} LandingCase;

static const LandingCase landings[] = {
  { "plain", USUAL, ":", NULL, CLEAN "grep new a sub/added; test ! -e gone" },
  { "other-work-stays", USUAL, "echo staged > other; git add other; echo mine > other", NULL,
    "git show :other | grep staged; grep mine other" },
  { "edited", USUAL, "echo mine > a", "work in a;", UNTOUCHED "grep mine a; test -e gone" },
  { "edited-and-hidden", USUAL, "git update-index --assume-unchanged a; echo mine > a",
    "work in a;", "grep mine a" },
  { "only-staged", USUAL, "echo mine > a; git add a; echo old > a", "work in a;",
    "git show :a | grep mine" },
  { "deleted", USUAL, "rm a", "work in a;", "test ! -e a" },
  { "edited-and-to-be-removed", USUAL, "echo mine > gone", "work in gone;", "grep mine gone" },
  { "ignored", USUAL, "mkdir sub; echo '*' > sub/.gitignore; echo mine > sub/added", "sub/added",
    "grep mine sub/added" },
  { "same-already", USUAL, USUAL, NULL, CLEAN },
  { "skeleton", USUAL, "mkdir sub; echo skeleton > sub/added; git add sub", NULL, CLEAN },
  { "file-for-folder", USUAL, "echo mine > sub", "sub/added", UNTOUCHED "rm sub;" CLEAN },
  { "link-for-folder", USUAL, "ln -s dir sub", "sub/added", "test ! -e dir/added; rm sub;" CLEAN },
  { "types-change",
    "rm -r dir a other; echo new > dir; mkdir a; echo new > a/b; ln -s dir other; chmod +x gone",
    ":", NULL, CLEAN "test -L other; test -x gone" },
  { "folder-has-more", "rm -r dir; echo new > dir", "echo mine > dir/mine", "work in dir;",
    "rm dir/mine;" CLEAN },
  { "odd-names", "echo new > \"$(printf ':(a) *\\n\\377')\"", ":", NULL, CLEAN },
  { "new-attributes", "echo '* eol=crlf' > .gitattributes; echo new > a", ":", NULL,
    "test $(wc -c < a) = 5" },
  { "line-endings", USUAL, "git config core.autocrlf true; rm a; git checkout a", NULL,
    CLEAN "test $(wc -c < a) = 5" },
  { "sparse", "echo new > dir/in; echo new > a", "git sparse-checkout set nothing", NULL,
    CLEAN "test ! -e dir; grep new a" },
  { "failing-filter", USUAL,
    "echo 'added filter=f' > .git/info/attributes; git config filter.f.smudge false; git config "
    "filter.f.required true",
    "could not prepare", UNTOUCHED CLEAN },
  { "saved-during-a-filter", USUAL,
    "echo 'added filter=f' > .git/info/attributes; git config filter.f.smudge 'echo mine > a; cat'",
    "work in a;", "grep mine a" },
  { "branch-has-moved", USUAL, "git commit -q --allow-empty -m mine", "moved", UNTOUCHED CLEAN },
  { "merging", USUAL, "git rev-parse new > .git/MERGE_HEAD", "a merge", UNTOUCHED CLEAN },
  { "checked-out-nowhere", USUAL, "git checkout -qb elsewhere", NULL, CLEAN "grep old a" },
};

static void
test_landing (gconstpointer data)
{
  const LandingCase *test = data;
  g_autofree char *top = make_repository ();
  g_autofree char *script = g_strdup_printf (
      "git checkout -qb new; %s; git add -A; git commit -qm new; git checkout -q main",
      test->change);
  g_autoptr (GError) error = NULL;

  shell (top, script);

  g_autofree char *from = tdad_git_resolve (top, "main");
  g_autofree char *to = tdad_git_resolve (top, "new");
  shell (top, test->users_doing);

  g_autoptr (GPtrArray) in_the_way = g_ptr_array_new_with_free_func (g_free);
  tdad_checkout_land (top,
                      &(TdadLandRequest){ "refs/heads/main", from, to,
                                          .is_replaceable = is_skeleton, .in_the_way = in_the_way },
                      &error);
  g_assert_cmpint (in_the_way->len > 0, ==,
                   error != NULL && strstr (error->message, "would overwrite") != NULL);
  if (test->complaint == NULL) {
    g_assert_no_error (error);
    shell (top, "test $(git rev-parse main) = $(git rev-parse new)");
  } else {
    g_assert_nonnull (error);
    g_assert_nonnull (strstr (error->message, test->complaint));
  }
  finish (top, test->check);
}

typedef struct {
  const char *name;
  const char *hook;
  gboolean is_committed;
  guint n_restaged;
  const char *check;
  const char *before; /* may be NULL */
} CommitCase;

/* It commits a, which is frozen, a new file and a removal. The user has staged `other`. */
static const CommitCase commits[] = {
  { "plain", ":", TRUE, 0, "test \"$(git status --porcelain)\" = 'M  other'", NULL },
  { "refused", "exit 1", FALSE, 0, "git status --porcelain | grep '^?? added'", NULL },
  { "restaged", "echo hook > a; echo hook > added; git add a added", TRUE, 1,
    "git show HEAD:a | grep new; git show :a | grep new; grep hook a; git show :added | grep "
    "hook",
    NULL },
  { "saved-meanwhile", "echo mine > a", TRUE, 0, "git show HEAD:a | grep new; grep mine a", NULL },
  { "committed-meanwhile",
    "unset GIT_INDEX_FILE; mkdir .git/once || exit 0; echo mine > dir/in; git commit -qnm mine dir",
    TRUE, 0, "git show HEAD:dir/in | grep mine; git show HEAD:a | grep new", NULL },
  /* A filter runs while our files are being staged. */
  { "committed-while-staging", ":", TRUE, 0,
    "git show HEAD:dir/in | grep mine; git show HEAD:a | grep new; test $(git rev-list --count "
    "HEAD) = 3",
    "echo 'added filter=f' > .git/info/attributes; git config filter.f.clean 'unset "
    "GIT_INDEX_FILE; mkdir .git/once && echo mine > dir/in && git commit -qm mine dir; cat'" },
  { "staged-meanwhile", "unset GIT_INDEX_FILE; echo mine > a; git add a", TRUE, 0,
    "git show :a | grep mine", NULL },
};

static void
test_commit (gconstpointer data)
{
  const CommitCase *test = data;
  g_autofree char *top = make_repository ();
  g_autofree char *hook = g_strconcat ("#!/bin/sh\n", test->hook, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  g_autoptr (GPtrArray) frozen = g_ptr_array_new ();
  g_autoptr (GPtrArray) restaged = g_ptr_array_new ();

  tdad_file_write_text (top, ".git/hooks/pre-commit", hook, NULL);
  shell (top, "chmod +x .git/hooks/pre-commit; rm gone; for f in a added other; do echo new > $f; "
              "done; git add other");
  shell (top, test->before != NULL ? test->before : ":");
  g_ptr_array_add (frozen, "a");
  g_ptr_array_add (paths, "a");
  g_ptr_array_add (paths, "added");
  g_ptr_array_add (paths, "gone");
  g_assert_cmpint (tdad_checkout_commit (
                       top, &(TdadCommitRequest){ paths, "ours", frozen, restaged }, NULL, NULL),
                   ==, test->is_committed);
  g_assert_cmpuint (restaged->len, ==, test->n_restaged);
  shell (top, "git show HEAD:other | grep old; git show :other | grep new");
  finish (top, test->check);
}

int
main (int argc, char **argv)
{
  g_setenv ("GIT_CONFIG_GLOBAL", "/dev/null", TRUE);
  g_setenv ("GIT_CONFIG_NOSYSTEM", "1", TRUE);
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (landings); i++) {
    g_autofree char *name = g_strconcat ("/checkout/landing/", landings[i].name, NULL);
    g_test_add_data_func (name, &landings[i], test_landing);
  }
  for (guint i = 0; i < G_N_ELEMENTS (commits); i++) {
    g_autofree char *name = g_strconcat ("/checkout/commit/", commits[i].name, NULL);
    g_test_add_data_func (name, &commits[i], test_commit);
  }
  return g_test_run ();
}
