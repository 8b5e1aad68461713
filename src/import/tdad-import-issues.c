#include "import/tdad-import-issues.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "forge/tdad-forge-address.h"
#include "forge/tdad-forge-kind.h"
#include "git/tdad-git-remote.h"
#include "process/tdad-search-path.h"
#include <glib/gi18n.h>

/* The forge lists no more issues than this. */
#define MOST_LISTED 1000

/* Anybody can open an issue, and its text becomes an agent's task. */
static gboolean
is_from_member (JsonObject *issue)
{
  static const char *const members[] = { "OWNER", "MEMBER", "COLLABORATOR", NULL };
  const char *association = tdad_json_get_string (issue, "author_association");

  return association != NULL && g_strv_contains (members, association);
}

static gboolean
add_open (const TdadForgeApi *api, const char *labels, JsonObject *fetched, GError **error)
{
  g_autofree char *escaped = g_uri_escape_string (labels != NULL ? labels : "", NULL, FALSE);
  g_autoptr (JsonArray) issues
      = tdad_forge_api_list (api, NULL, error, "/issues?state=open&direction=asc%s%s",
                             labels != NULL ? "&labels=" : "", escaped);

  if (issues == NULL)
    return FALSE;
  if (tdad_json_length (issues) >= MOST_LISTED)
    return tdad_fail_invalid (
        error, _("%d or more issues and pull requests are open; choose by label"), MOST_LISTED);
  for (guint i = 0; i < tdad_json_length (issues); i++) {
    JsonObject *issue = tdad_json_object_at (issues, i);
    g_autofree char *number = g_strdup_printf ("#%.0f", tdad_json_get_number (issue, "number", 0));

    if (json_object_has_member (issue, "pull_request"))
      continue;
    if (is_from_member (issue))
      json_array_add_object_element (tdad_json_ensure_array (fetched, "issues"),
                                     json_object_ref (issue));
    else
      json_array_add_string_element (tdad_json_ensure_array (fetched, "outside"), number);
  }
  return json_object_get_size (fetched) > 0
         || tdad_fail_invalid (error, "%s", _("no open issue was found"));
}

static gboolean
add_numbered (const TdadForgeApi *api, const char *const *numbers, JsonObject *fetched,
              GError **error)
{
  g_autoptr (GHashTable) seen = tdad_text_set_new ();

  for (guint i = 0; numbers[i] != NULL; i++) {
    guint64 number = 0;

    if (!g_ascii_string_to_unsigned (numbers[i] + (numbers[i][0] == '#'), 10, 1, G_MAXUINT, &number,
                                     NULL))
      return tdad_fail_invalid (error, _("“%s” is not the number of an issue"), numbers[i]);
    if (!g_hash_table_add (seen, g_strdup_printf ("%u", (guint)number)))
      continue;

    g_autoptr (JsonObject) issue = tdad_forge_api_get (api, error, "/issues/%u", (guint)number);
    if (issue == NULL) {
      g_prefix_error (error, "#%u: ", (guint)number);
      return FALSE;
    }
    if (json_object_has_member (issue, "pull_request"))
      return tdad_fail_invalid (error, _("#%u is a pull request, not an issue"), (guint)number);
    json_array_add_object_element (tdad_json_ensure_array (fetched, "issues"),
                                   g_steal_pointer (&issue));
  }
  return TRUE;
}

static gboolean
find_repository (const TdadProject *project, TdadForgeAddress *address, GError **error)
{
  const char *remote = project->config->remote;
  g_autofree char *rewritten = tdad_git_remote_dup_url (project->root, remote, TRUE);
  g_autofree char *written = tdad_git_remote_dup_url (project->root, remote, FALSE);
  g_autofree char *program = tdad_search_path_find (tdad_forge_github.program);

  if (rewritten == NULL || written == NULL
      || (!tdad_forge_address_parse (address, rewritten)
          && !tdad_forge_address_parse (address, written)))
    return tdad_fail_cannot_run (
        error, _("importing issues needs a remote “%s” on GitHub; add it, or set landing.remote"),
        remote);
  if (program == NULL)
    return tdad_fail_cannot_run (
        error, "%s", _("importing issues needs `gh`; install it, and run `gh auth login`"));
  tdad_forge_address_resolve_alias (address, project->root);
  return TRUE;
}

char *
tdad_import_fetch_issues (const TdadProject *project, const char *const *numbers,
                          const char *labels, GCancellable *cancel, GError **error)
{
  g_auto (TdadForgeAddress) address = { 0 };
  g_autoptr (JsonObject) fetched = json_object_new ();

  if (!find_repository (project, &address, error))
    return NULL;

  g_autofree char *endpoint = tdad_forge_github.dup_endpoint (address.path);
  TdadForgeApi api = { tdad_forge_github.program, project->root, address.host, endpoint, cancel };
  gboolean is_fetched = numbers[0] != NULL ? add_numbered (&api, numbers, fetched, error)
                                           : add_open (&api, labels, fetched, error);
  return is_fetched ? tdad_json_format (fetched) : NULL;
}

gboolean
tdad_import_read_issues (TdadImportBatch *batch, const char *fetched, GError **error)
{
  g_autoptr (JsonObject) json = tdad_json_parse (fetched, error);
  g_auto (GStrv) outside = tdad_json_dup_strings (json, "outside");

  for (guint i = 0; outside[i] != NULL; i++)
    tdad_import_omit (batch->omissions, TDAD_OMITTED_OUTSIDER, outside[i]);
  if (tdad_json_get_array (json, "issues") == NULL)
    return json != NULL;

  g_autofree char *list = json_to_string (json_object_get_member (json, "issues"), FALSE);
  return tdad_import_read_text (batch, "issues.json", list, error);
}
