#include "../support/scratch.h"
#include "agent/tdad-shell-line.h"
#include <unistd.h>

static gboolean
is_allowed (const char *line)
{
  return tdad_shell_line_is_allowed (line, (const char *[]){ "tdad run", "npm run dev", NULL },
                                     scratch_root ());
}

static void
test_allowed (void)
{
  static const char *const lines[] = {
    "tdad run",
    "tdad run a/b 2>&1 | tail -20",
    "cd src && ls -a; cat 'a; rm b' \"c && d\" > /dev/null",
    "mkdir -p a/b\nls a 2>/dev/null || echo \"failed with $?\"",
    "PORT=3000 npm run dev &",
    "grep -n 'a$(b)#' src/a\\;b.js",
    "git status --short",
    "mkdir -p src/{a,b} && ls src/*.js .tdad/*",
    "grep -rnE 'a{2}.*b$' src",
  };

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    if (!is_allowed (lines[i]))
      g_test_fail_printf ("refused: %s", lines[i]);
}

static void
test_refused (void)
{
  static const char *const lines[] = {
    "rm a",
    "tdad runner",
    "lsof",
    "tdad run; rm a",
    "tdad run & rm a",
    "tdad run\nrm a",
    "ls | sh",
    "tdad run $(rm a)",
    "tdad run \"`rm a`\"",
    "tdad run <(rm a)",
    "(rm a)",
    "tdad run > a",
    "tdad run >> /dev/null2",
    "tdad run >&1a",
    "tdad run # '\nrm a\n# '",
    "tdad run $'\\''; rm a; '",
    "tdad run 'open",
    "PATH=. tdad run",
    "cat ~/notes",
    "cat ../notes",
    "cat /etc/hostname",
    "cat link/hostname",
    "echo $TOKEN",
    "cd && ls",
    "git diff --output=/tmp/a",
    "git push",
    "tdad run \"$\\\n(rm a)\"",
    "git log --output=.git/config",
    "git show --output .claude/settings.json",
    "cd 2>/dev/null; cat notes",
    "cat link/../notes",
    "cat {/etc/hostname,a}",
    "cat {~,a}/notes",
    "cat .{.,a}/notes",
    "cat .*/notes",
    "cat $@/etc/hostname",
    "cat $\"/etc/hostname\"",
    "grep -f/etc/hostname a",
  };
  g_autofree char *link = g_build_filename (scratch_root (), "link", NULL);

  g_assert_cmpint (symlink ("/etc", link), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    if (is_allowed (lines[i]))
      g_test_fail_printf ("allowed: %s", lines[i]);
  unlink (link);
}

static void
test_outside_writes (void)
{
  static const char *const cases[][2] = {
    { "ls && echo tea > /etc/tea", "/etc/tea" },
    { "echo 'export A=1' >>~/.bashrc", "~/.bashrc" },
    { "ls 2>\"$HOME/my log\"", "$HOME/my log" },
    { "ls; mkdir -p src ~/other", "~/other" },
    { "echo > ../../../../../../../../etc/a", "../../../../../../../../etc/a" },
    { "cat <<EOF > /etc/a\ntext\nEOF", "/etc/a" },
    { "npm test > out.log 2>&1 /etc/argument", NULL },
    { "ls >/dev/null; mkdir -p src/new", NULL },
    { "echo '<b>/etc</b>' \"a > /etc\" > page.html", NULL },
    { "cat > page.html <<'EOF'\n<b>/etc</b>\nEOF\n", NULL },
    { "cd a/b/c/d/e/f && echo > ../../../../../../notes", NULL },
  };

  g_autofree char *root = g_build_filename (scratch_root (), "project", NULL);

  scratch_write ("project/README", "");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = tdad_shell_line_find_outside_write (cases[i][0], root, root);

    g_assert_cmpstr (path, ==, cases[i][1]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/shell-line/allowed", test_allowed);
  g_test_add_func ("/shell-line/refused", test_refused);
  g_test_add_func ("/shell-line/outside-writes", test_outside_writes);
  return g_test_run ();
}
