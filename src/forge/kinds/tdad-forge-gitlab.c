#include "base/tdad-json.h"
#include "forge/tdad-forge-kind.h"

#define DEVELOPER_ACCESS 30

static gint64
get_id (JsonObject *json, const char *name)
{
  return (gint64)tdad_json_get_number (json, name, 0);
}

static char *
dup_endpoint (const char *path)
{
  g_autofree char *escaped = path != NULL ? g_uri_escape_string (path, NULL, FALSE) : NULL;

  return g_strconcat ("projects/", path != NULL ? escaped : ":fullpath", NULL);
}

static JsonArray *
list_open (const TdadForgeApi *api, const char *branch, GError **error)
{
  JsonArray *all = tdad_forge_api_list (api, NULL, error,
                                        "/merge_requests?state=opened&source_branch=%s", branch);

  /* Anyone's fork may have a branch of that name. */
  for (guint i = tdad_json_length (all); i-- > 0;)
    if (get_id (tdad_json_object_at (all, i), "source_project_id")
        != get_id (tdad_json_object_at (all, i), "target_project_id"))
      json_array_remove_element (all, i);
  return all;
}

static void
read_pull (JsonObject *json, TdadPullFields *pull)
{
  const char *state = tdad_json_get_string (json, "state");
  const char *merge = tdad_json_get_string (json, "merge_commit_sha");

  pull->number = (guint)get_id (json, "iid");
  pull->url = tdad_json_get_string (json, "web_url");
  pull->is_merged = g_strcmp0 (state, "merged") == 0;
  /* It is `locked` while it is being merged. */
  pull->is_open = !pull->is_merged && g_strcmp0 (state, "closed") != 0;
  pull->head = tdad_json_get_string (json, "sha");
  pull->base = tdad_json_get_string (json, "target_branch");
  pull->merged_in = merge != NULL ? merge : tdad_json_get_string (json, "squash_commit_sha");
  pull->pipeline = get_id (tdad_json_get_object (json, "head_pipeline"), "id");
  pull->has_conflicts = tdad_json_get_boolean (json, "has_conflicts");
}

static gboolean
may_write (const TdadForgeApi *api, const TdadCommentFields *comment, GError **error)
{
  g_autoptr (JsonObject) json
      = tdad_forge_api_get (api, error, "/members/all/%" G_GINT64_FORMAT, comment->author_id);

  return get_id (json, "access_level") >= DEVELOPER_ACCESS;
}

static JsonArray *
list_notes (const TdadForgeApi *api, const TdadPullFields *pull, GError **error)
{
  return tdad_forge_api_list (api, NULL, error, "/merge_requests/%u/notes?sort=asc", pull->number);
}

static gboolean
read_note (JsonObject *item, TdadCommentFields *comment)
{
  JsonObject *author = tdad_json_get_object (item, "author");
  JsonObject *position = tdad_json_get_object (item, "position");

  comment->author = tdad_json_get_string (author, "username");
  comment->author_id = get_id (author, "id");
  comment->text = tdad_json_get_string (item, "body");
  comment->file = tdad_json_get_string (position, "new_path");
  comment->line = (guint)get_id (position, "new_line");
  /* An access token or a service account comments as a member with such a name. */
  return !tdad_json_get_boolean (item, "system") && !tdad_json_get_boolean (item, "resolved")
         && comment->author != NULL
         && !g_regex_match_simple ("^((project|group)_\\d+_bot|service_account_)", comment->author,
                                   0, 0);
}

static JsonArray *
list_failed_jobs (const TdadForgeApi *api, const TdadPullFields *pull, GError **error)
{
  return pull->pipeline == 0
             ? json_array_new ()
             : tdad_forge_api_list (api, NULL, error,
                                    "/pipelines/%" G_GINT64_FORMAT "/jobs?scope=failed",
                                    pull->pipeline);
}

static char *
read_job (const TdadForgeApi *api, JsonObject *item, const char **job)
{
  if (tdad_json_get_boolean (item, "allow_failure"))
    return NULL;

  char *log
      = tdad_forge_api_read_log (api, "/jobs/%" G_GINT64_FORMAT "/trace", get_id (item, "id"));
  *job = tdad_json_get_string (item, "name");
  return log != NULL ? log : g_strdup ("");
}

static const TdadFeedbackList feedback[] = {
  { "note", list_notes, .read_comment = read_note },
  { "job", list_failed_jobs, .read_failure = read_job },
  { 0 },
};

const TdadForgeKind tdad_forge_gitlab = {
  .id = "gitlab",
  .program = "glab",
  .host_mark = "gitlab",
  .dup_endpoint = dup_endpoint,
  .pulls = "/merge_requests",
  .update_method = "PUT",
  .members = { "source_branch", "target_branch", "title", "description" },
  .list_open = list_open,
  .read_pull = read_pull,
  .may_write = may_write,
  .feedback = feedback,
};
