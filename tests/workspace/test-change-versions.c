#include "../support/scratch.h"
#include "base/tdad-file.h"
#include "git/tdad-git.h"
#include "workspace/tdad-review-comments.h"

#define GIT(...) g_free (tdad_git_run (get_top (), NULL, __VA_ARGS__, NULL))
#define MIDDLE "1\n2\n3\n4\n5\n6\n7\n8\n"

/* A checkout that is the home folder counts as no monorepo. */
static const char *
get_top (void)
{
  g_autofree char *top = g_build_filename (scratch_root (), "top", NULL);

  g_mkdir_with_parents (top, 0700);
  return g_intern_string (top);
}

/* Commits the files (path, text, …, NULL) on top of @parent, which may be NULL. */
static char *
commit (const char *parent, ...)
{
  va_list files;

  if (parent != NULL)
    GIT ("checkout", "--quiet", "--detach", parent);
  else
    GIT ("init", "--quiet");
  va_start (files, parent);
  for (const char *path; (path = va_arg (files, const char *)) != NULL;)
    tdad_file_write_text (get_top (), path, va_arg (files, const char *), NULL);
  va_end (files);
  GIT ("add", "--all");
  GIT ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-qm", "work");
  return tdad_git_resolve (get_top (), "HEAD");
}

/* Only the lines that a diff adds or removes. */
static char *
keep_changes (char *diff)
{
  g_auto (GStrv) lines = g_strsplit (diff, "\n", -1);
  GString *kept = g_string_new (NULL);

  for (char **line = lines; *line != NULL; line++)
    if (g_regex_match_simple ("^[-+](?![-+])", *line, 0, 0))
      g_string_append_printf (kept, "%s ", *line);
  g_free (diff);
  return g_strchomp (g_string_free (kept, FALSE));
}

static void
test_since_leaves_out_other_work (void)
{
  static const struct {
    const char *beneath; /* what other work made of the file; NULL if the base stayed */
    const char *now;
    const char *expected;
  } cases[] = {
    { NULL, "top\n" MIDDLE "second\n", "-first +second" },
    { "other\n" MIDDLE "end\n", "other\n" MIDDLE "second\n", "-first +second" },
    { "other\n" MIDDLE "end\n", "other\n" MIDDLE "first\n", "" },
    /* It took its edit back. */
    { "other\n" MIDDLE "end\n", "other\n" MIDDLE "end\n", "-first +end" },
    /* It undid the other work, although the file is as it was reviewed. */
    { "other\n" MIDDLE "end\n", "top\n" MIDDLE "first\n", "-other +top" },
    /* The two clashed, so the whole edit shows again. */
    { "top\n" MIDDLE "other\n", "top\n" MIDDLE "first\n", "-other +first" },
  };
  const char *root = get_top ();
  g_autofree char *base = commit (NULL, "a", "top\n" MIDDLE "end\n", NULL);
  g_autofree char *first = commit (base, "a", "top\n" MIDDLE "first\n", "new", "new\n", NULL);
  g_autoptr (TdadChangeVersions) made = tdad_change_versions_new (root, base, first);
  g_autofree char *stored = tdad_change_versions_format (made);
  g_autoptr (TdadChangeVersions) reviewed = tdad_change_versions_parse (root, stored);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *tip = cases[i].beneath != NULL
                               ? commit (base, "a", cases[i].beneath, "theirs", "theirs\n", NULL)
                               : g_strdup (base);
    g_autofree char *head = commit (tip, "a", cases[i].now, "new", "new\n", NULL);
    g_autoptr (TdadChangeVersions) now = tdad_change_versions_new (root, tip, head);
    g_autofree char *since = keep_changes (tdad_change_versions_diff_since (now, reviewed, NULL));

    g_assert_cmpstr (since, ==, cases[i].expected);
  }
}

static void
test_a_monorepo_hides_nothing (void)
{
  g_autofree char *first = commit (NULL, "app/a", "a\n", "shared/b", "b\n", NULL);
  g_autofree char *root = g_build_filename (get_top (), "app", NULL);
  g_autoptr (TdadChangeVersions) change = tdad_change_versions_new_for_commit (root, first);
  g_autofree char *diff = tdad_change_versions_diff (change, NULL);

  assert_contains (diff, "+++ b/a\n");
  assert_contains (diff, "+++ b/../shared/b\n");
}

static void
test_comments_find_their_lines (void)
{
  static const struct {
    TdadLineComment comment;
    const char *expected;
  } cases[] = {
    { { "a", 2, .code = "kept" }, "On `a:3`:" },
    { { "a", 3, 2, .code = "kept" }, ">    2  also\n>    3  kept" },
    { { "a", 1, .is_old = TRUE, .code = "old" }, "`a:1`, as it was before the change" },
    { { "a", 2, .code = "gone" }, "a line that `a` no longer has" },
    { { .path = "a" }, "On `a`:\n\nWhy?" },
  };
  g_autofree char *base = commit (NULL, "a", "old\nkept\n", NULL);
  g_autofree char *head = commit (base, "a", "new\r\nalso\r\nkept\r\n", NULL);
  g_autoptr (TdadChangeVersions) change = tdad_change_versions_new (get_top (), base, head);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    TdadLineComment comment = cases[i].comment;
    g_autoptr (GPtrArray) comments = g_ptr_array_new ();

    comment.text = "Why?";
    g_ptr_array_add (comments, &comment);

    g_autofree char *note = tdad_line_comments_dup_note (comments, change, "In short", NULL);
    g_assert_true (g_str_has_prefix (note, "In short\n\n") && g_str_has_suffix (note, "Why?"));
    assert_contains (note, cases[i].expected);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/change-versions/since", test_since_leaves_out_other_work);
  g_test_add_func ("/change-versions/monorepo", test_a_monorepo_hides_nothing);
  g_test_add_func ("/change-versions/comments", test_comments_find_their_lines);
  return g_test_run ();
}
