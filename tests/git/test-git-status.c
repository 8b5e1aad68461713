/* TDAD remembers what git has said, and reads git's files itself. Here one process follows a
 * checkout through many changes, and after each must say what git says. */

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-folder-watch.h"
#include "git/tdad-git-status.h"
#include "git/tdad-git.h"
#include "git/tdad-untracked.h"
#include "git/tdad-worktree.h"
#include "process/tdad-command.h"

#define FILL                                                                                       \
  "git config user.name T; git config user.email t@example.invalid; mkdir -p dir/deep app;"        \
  "for f in a b dir.x dir/in dir/deep/in app/in; do echo old > $f; done; ln -s a link;"            \
  "echo '*.log' > .gitignore; git add -A; git commit -qm base;"

#define OTHERS "--others --exclude-standard -x node_modules -x .venv/ -x venv/"

static char *
shell (const char *folder, const char *script)
{
  g_autoptr (TdadCommand) sh
      = tdad_command_run (folder, (const char *[]){ "sh", "-exc", script, NULL }, NULL, NULL);

  if (sh->exit_code != 0)
    g_error ("%s", sh->complaint);
  return tdad_command_dup_text (sh);
}

static void
run (const char *folder, const char *script)
{
  g_free (shell (folder, script));
}

static char *
make_repository (const char *options)
{
  g_autofree char *made = g_dir_make_tmp ("tdad-test-XXXXXX", NULL);
  g_autofree char *script = g_strconcat ("git init -q -b main ", options, ";" FILL, NULL);
  char *top = realpath (made, NULL);

  run (top, script);
  return top;
}

static void
remove_repository (const char *top)
{
  g_autofree char *above = g_path_get_dirname (top);

  tdad_file_remove_tree (above, top + strlen (above) + 1);
}

/* Takes @paths. */
static void
assert_lists (const char *root, GPtrArray *paths, const char *command)
{
  g_autoptr (GPtrArray) taken = paths;
  g_autofree char *script
      = g_strdup_printf ("(%s) | tr '\\0' '\\n' | sed 's|/$||' | LC_ALL=C sort -u", command);
  g_autofree char *expected = shell (root, script);
  g_autofree char *found = g_strjoinv ("\n", (char **)taken->pdata);

  g_assert_cmpstr (found, ==, expected);
}

static void
assert_agrees (const char *top)
{
  g_autofree char *head = tdad_git_resolve (top, "HEAD");
  g_autofree char *branch = tdad_git_dup_branch (top);
  g_autofree char *found = g_strdup_printf ("%s\n%s", head, branch != NULL ? branch : "HEAD");
  g_autofree char *expected = shell (top, "git rev-parse HEAD --symbolic-full-name HEAD");

  g_assert_cmpstr (found, ==, expected);
  assert_lists (top, tdad_git_list_changed (top, NULL),
                "git ls-files -z -m " OTHERS "; git diff -z --name-only --no-renames --cached");
  assert_lists (top, tdad_git_list_tracked (top, NULL, NULL), "git ls-files -z");
  /* Again, now that the changes are old enough to be remembered. */
  assert_lists (top, tdad_git_list_untracked (top, FALSE, NULL), "git ls-files -z " OTHERS);
}

static const char *const files[] = {
  "echo new > a; touch b",
  "git add a; echo old > a",
  "git reset -q --hard; rm b; chmod +x a; ln -sf dir link",
  "git config core.fileMode false",
  "git reset -q --hard; rm a; mkdir a; echo x > a/x; rm -r dir/deep; echo x > dir/deep",
  "git reset -q --hard; mkdir -p n/e/w empty; touch n/e/w/x n/e/x.log ':colon' '*' 'é x'",
  "touch empty/first; mkfifo pipe; git add -N n",
  "git add -A; git commit -qm more; git pack-refs --all; git repack -qad",
  "git checkout -q --detach; git rm -q --cached b",
  "git checkout -q main; git add b; mkdir -p node_modules/p .venv; touch node_modules/p/i .venv/i",
  "git init -q inner; touch inner/x; git -C inner add x",
  "git -C inner -c user.name=T -c user.email=t@example.invalid commit -qm x; git add inner",
  "git commit -qm inner",
  "git -C inner -c user.name=T -c user.email=t@example.invalid commit -qm y --allow-empty",
  "git update-index --assume-unchanged a; git update-index --skip-worktree b; echo x | tee a b",
  "echo 'crlf text eol=crlf' > .gitattributes; printf 'x\\r\\n' > crlf; git add crlf; touch crlf",
  "mkdir big; cd big; seq 300 | xargs touch; mkdir below; touch below/x below/x.log",
  NULL,
};

static const char *const rules[] = {
  "mkdir -p out/sub only; touch out/x out/sub/y only/a.log dir/x.tmp dir/keep.tmp top.bak",
  "echo out/ >> .gitignore",
  "touch only/source",
  "printf '*.tmp\\n!keep.tmp\\n' > dir/.gitignore",
  "printf '*.tmp\\n!xxxx.tmp\\n' > dir/.gitignore",
  "rm dir/.gitignore",
  "printf '*.log\\nout/*\\n!out/x\\n' > .gitignore",
  "echo '*' > only/.gitignore",
  "echo '*.bak' > .git/info/exclude",
  "touch .git/global; git config core.excludesFile .git/global",
  "echo '*.tmp' > .git/global",
  "rm -r out; touch out",
  NULL,
};

static const char *const layouts[] = {
  "echo new > a; mkdir -p $(seq -s/ 60); touch $(seq -s/ 60)/long; git add -A",
  "git update-index --index-version 4",
  "git commit -qm long; git update-index --split-index; echo new > b; git add b",
  "git update-index --no-split-index; git commit -qm b; git sparse-checkout set --sparse-index dir",
  "echo new > dir/in; touch dir/x",
  "git sparse-checkout disable; git commit -qam in; git checkout -qb other HEAD~; echo x > dir/in",
  "git commit -qam x; ! git merge -q main",
  "git merge --abort; rm .git/index",
  NULL,
};

static void
follow (const char *options, const char *const *steps)
{
  g_autofree char *top = make_repository (options);

  assert_agrees (top);
  for (guint i = 0; steps[i] != NULL; i++) {
    g_test_message ("%s", steps[i]);
    run (top, steps[i]);
    assert_agrees (top);
  }
  remove_repository (top);
}

static void
test_follows (gconstpointer steps)
{
  follow ("", steps);
}

/* In a checkout that is large enough to be watched. */
static const char *const watched[] = {
  "mkdir many; cd many; seq 2000 | xargs touch; git add .; git commit -qm many",
  "echo new > dir/deep/in; chmod +x a; echo x > dir/new",
  "git reset -q --hard; mv dir moved; cp -a moved dir",
  "echo new > dir/deep/in",
  "rm -r dir; git reset -q --hard",
  "echo new > dir/deep/in; mv app moved/; ln -s moved/app app",
  "echo new > moved/app/in",
  "git add -A; git commit -qm moved; echo x > moved/deep/in",
  "cd many; for i in 1 2 3 4 5; do touch *; done; echo lost > ../b",
  NULL,
};

static void
test_watched (void)
{
  tdad_folder_watch_enable ();
  follow ("", watched);
}

static void
test_a_thorough_look_sees_a_hard_link (void)
{
  g_autofree char *top = make_repository ("");

  tdad_folder_watch_enable ();
  run (top, watched[0]);
  assert_agrees (top);
  run (top, "ln dir/in .git/link; echo longer > .git/link");

  g_autoptr (TdadGitStatus) status = tdad_git_status_take_thoroughly (top, NULL);
  assert_lists (top, tdad_git_status_list_changed (status, NULL), "echo dir/in");
  assert_agrees (top);
  remove_repository (top);
}

static void
test_sha256 (void)
{
  follow ("--object-format=sha256", (const char *[]){ files[0], layouts[1], NULL });
}

static void
test_project_below_the_top (void)
{
  g_autofree char *top = make_repository ("");
  g_autofree char *root = g_build_filename (top, "dir/deep", NULL);

  run (top, "echo new | tee a dir/in dir/deep/in dir/deeper app/new");
  assert_lists (root, tdad_git_list_changed (root, NULL), "git ls-files -z -m " OTHERS " :/");
  assert_lists (root, tdad_git_list_tracked (root, NULL, NULL), "git ls-files -z :/");
  g_assert_true (tdad_git_is_tracked (root, "../../app"));
  g_assert_false (tdad_git_is_tracked (root, "../deeper"));

  run (root, "git init -q");
  g_autofree char *nearer = tdad_git_dup_top (root, NULL);
  g_assert_cmpstr (nearer, ==, root);
  run (top, "rm -rf .git dir/deep/.git");
  g_assert_false (tdad_git_is_repository (root));
  remove_repository (top);
}

static void
test_damaged_index (void)
{
  g_autofree char *top = make_repository ("");
  g_autoptr (GError) error = NULL;

  for (guint version = 2; version <= 4; version += 2) {
    run (top, version == 4 ? "git update-index --index-version 4" : ":");

    g_autoptr (GBytes) whole = tdad_file_read (top, ".git/index", NULL);
    gsize size = g_bytes_get_size (whole);
    for (gsize i = 0; i < size; i++) {
      guint8 *flipped = g_memdup2 (g_bytes_get_data (whole, NULL), size);
      flipped[i] ^= 0xff;

      g_autoptr (GBytes) changed = g_bytes_new_take (flipped, size);
      g_autoptr (GBytes) cut = g_bytes_new (g_bytes_get_data (whole, NULL), i);
      g_autoptr (TdadIndexFile) one = tdad_index_file_parse (changed, G_CHECKSUM_SHA1);
      g_autoptr (TdadIndexFile) other = tdad_index_file_parse (cut, G_CHECKSUM_SHA1);
      g_assert_true (one == NULL || one->entries->len <= 8);
      g_assert_true (other == NULL || other->entries->len == 8);
    }
  }
  run (top, "echo damaged > .git/index");
  g_assert_null (tdad_git_list_changed (top, &error));
  g_assert_nonnull (strstr (error->message, "git fsck"));
  remove_repository (top);
}

/* What an agent or a test may leave in a worktree. No shortcut may let any of it stay. */
static const char *const leftovers[] = {
  "echo new > a",
  "touch -r a .t; echo new > a; touch -r .t a; rm .t",
  "git update-index --assume-unchanged a; echo new > a",
  "git update-index --skip-worktree a; echo new > a",
  "echo new > a; git commit -qam new",
  "git checkout -qb agent; chmod +x b",
  "mkdir -p empty/folder",
  "touch dir/x.log",
  "mv dir x.log; ln -s x.log dir",
  "git rev-parse HEAD > $(git rev-parse --git-path MERGE_HEAD)",
};

static void
test_check_out_leaves_nothing (void)
{
  g_autofree char *top = make_repository ("");
  g_autofree char *worktree = g_build_filename (top, "worktree.log", NULL);
  g_autofree char *commit = tdad_git_resolve (top, "HEAD");
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  /* With these, git goes by a file's size and the second of its last write. */
  run (top, "git config core.trustctime false; git config core.checkStat minimal");
  g_assert_true (tdad_worktree_add (top, worktree, commit, NULL));
  g_assert_true (tdad_worktree_check_out (worktree, commit, NULL, kept, TRUE, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (leftovers); i++) {
    run (worktree, "touch -d 2001-01-01 a; git update-index --refresh");
    run (worktree, leftovers[i]);
    g_assert_true (tdad_worktree_check_out (worktree, commit, NULL, kept, TRUE, NULL));
    run (worktree, "diff -r --no-dereference -x .git -x worktree.log . ..; test ! -x b;"
                   "test $(git rev-parse HEAD) = $(git rev-parse main);"
                   "test -z \"$(git symbolic-ref -q HEAD; git rev-parse -q --verify MERGE_HEAD)\"");
  }
  remove_repository (top);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("GIT_CONFIG_GLOBAL", "/dev/null", TRUE);
  g_setenv ("GIT_CONFIG_NOSYSTEM", "1", TRUE);
  g_test_add_data_func ("/git-status/files", files, test_follows);
  g_test_add_data_func ("/git-status/rules", rules, test_follows);
  g_test_add_data_func ("/git-status/layouts", layouts, test_follows);
  g_test_add_func ("/git-status/sha256", test_sha256);
  g_test_add_func ("/git-status/project-below-the-top", test_project_below_the_top);
  g_test_add_func ("/git-status/damaged-index", test_damaged_index);
  g_test_add_func ("/git-status/check-out-leaves-nothing", test_check_out_leaves_nothing);
  g_test_add_func ("/git-status/watched", test_watched);
  g_test_add_func ("/git-status/a-thorough-look-sees-a-hard-link",
                   test_a_thorough_look_sees_a_hard_link);
  return g_test_run ();
}
