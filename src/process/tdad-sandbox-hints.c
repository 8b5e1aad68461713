#include "process/tdad-sandbox-hints.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "process/tdad-host.h"
#include <glib/gi18n.h>

#define MAX_HINTS 3

#define READ_ONLY "EROFS|read-only file system"
#define MISSING                                                                                    \
  "ENOENT|no such file|not found|cannot (find|open|access|connect)|can't (open|cd)|nonexistent"    \
  "|(does not|doesn't) exist|could not (find|open|connect)"
#define UNSET "missing|(not|be|un) ?(set|defined)|\\brequired|KeyError"
#define REFUSED "ECONNREFUSED|connection.refused|(couldn't|failed to) connect|can't reach"

/* In quotes, or before a colon as shells print it, a path may hold spaces. */
#define PATH                                                                                       \
  "(?|(?<=['\"‘“`])(/[^'\"’”`]+)|(?<=: |open |create )(/[^:'\"]+)(?=: )"                           \
  "|(?:(?<![\\w./:-])|(?<=unix://|file://))(/[\\w.@+-][^\\s'\"’”`:,;)]*[^\\s'\"’”`:,;).]))"
#define PORT "(?:localhost|127\\.0\\.0\\.1|::1\\]?)\\W{1,3}(?:port )?(\\d+)"

static gboolean
says (const char *line, const char *pattern)
{
  return g_regex_match_simple (pattern, line, G_REGEX_CASELESS, 0);
}

static GPtrArray *
list_matches (const char *line, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);

  for (g_regex_match (regex, line, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    g_ptr_array_add (found, g_match_info_fetch (match, 1));
  return found;
}

static gboolean
is_hidden (const TdadMounts *mounts, const char *path)
{
  return tdad_mounts_get_access (mounts, path) == TDAD_MOUNT_HIDE
         && !tdad_mounts_lead_through (mounts, path) && g_file_test (path, G_FILE_TEST_EXISTS);
}

static char *
explain_path (const char *line, const char *written, const TdadMounts *mounts,
              const char *workspace)
{
  g_autofree char *path = tdad_file_follow_links (written, NULL, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  if (tdad_path_is_within (path, workspace) || tdad_path_is_within (path, "/proc")
      || tdad_path_is_within (path, "/dev"))
    return NULL;
  if (says (line, READ_ONLY))
    return g_strdup_printf (_("The sandbox does not allow changes to %s. If the work needs them, "
                              "add it to sandbox.write in .tdad/config.json."),
                            g_file_test (path, G_FILE_TEST_EXISTS) ? path : folder);
  if (!is_hidden (mounts, path) && !is_hidden (mounts, folder))
    return NULL;
  return g_strdup_printf (
      _("The sandbox hides %s. If the work needs it, add it to sandbox.read or "
        "sandbox.write in .tdad/config.json."),
      is_hidden (mounts, path) ? path : folder);
}

static void
explain_paths (const char *line, const TdadMounts *mounts, const char *workspace, GHashTable *hints)
{
  g_autoptr (GPtrArray) paths = list_matches (line, PATH);

  for (guint i = 0; i < paths->len; i++) {
    char *hint = explain_path (line, paths->pdata[i], mounts, workspace);

    if (hint != NULL)
      g_hash_table_add (hints, hint);
  }
}

static void
explain_ports (const char *line, GHashTable *closed_ports, GHashTable *hints)
{
  g_autoptr (GPtrArray) ports = list_matches (line, PORT);

  for (guint i = 0; i < ports->len; i++)
    if (g_hash_table_contains (closed_ports,
                               GUINT_TO_POINTER (strtoul (ports->pdata[i], NULL, 10))))
      g_hash_table_add (
          hints, g_strdup_printf (_("The sandbox hides port %s of this machine. If the tests "
                                    "need it, add it to sandbox.ports in "
                                    ".tdad/config.json."),
                                  (char *)ports->pdata[i]));
}

static void
explain_variables (const char *line, const char *const *variables, GHashTable *hints)
{
  g_autoptr (GPtrArray) words = list_matches (line, "\\b([A-Z]\\w+)");

  for (guint i = 0; i < words->len; i++)
    if (g_strv_contains (variables, words->pdata[i]) && tdad_host_getenv (words->pdata[i]) != NULL)
      g_hash_table_add (
          hints, g_strdup_printf (_("The sandbox withholds the variable %s. If the work "
                                    "needs it, add it to sandbox.env in .tdad/config.json."),
                                  (char *)words->pdata[i]));
}

gboolean
tdad_sandbox_hints_need_ports (const char *output)
{
  return says (output, REFUSED);
}

GPtrArray *
tdad_sandbox_hints_find (const char *output, const TdadSandboxLimits *limits)
{
  g_autoptr (GRegex) failure
      = g_regex_new (READ_ONLY "|" MISSING "|" REFUSED "|" UNSET, G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GHashTable) hints = tdad_text_set_new ();
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);

  for (char **line = lines; *line != NULL && g_hash_table_size (hints) < MAX_HINTS; line++) {
    if (!g_regex_match (failure, *line, 0, NULL))
      continue;
    explain_paths (*line, limits->mounts, limits->workspace, hints);
    explain_variables (*line, limits->variables, hints);
    if (limits->closed_ports != NULL && says (*line, REFUSED))
      explain_ports (*line, limits->closed_ports, hints);
  }
  return tdad_text_set_list (hints);
}
