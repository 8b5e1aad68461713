#include "base/tdad-json.h"
#include "forge/tdad-forge-kind.h"

#define HAS(json, name, value) (g_strcmp0 (tdad_json_get_string (json, name), value) == 0)

static char *
dup_endpoint (const char *path)
{
  g_autofree char *escaped = path != NULL ? g_uri_escape_string (path, "/", FALSE) : NULL;

  return g_strconcat ("repos/", path != NULL ? escaped : "{owner}/{repo}", NULL);
}

static JsonArray *
list_open (const TdadForgeApi *api, const char *branch, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (api->repository, "/", 3);

  return tdad_forge_api_list (api, NULL, error, "/pulls?state=open&head=%s%%3A%s", parts[1],
                              branch);
}

static void
read_pull (JsonObject *json, TdadPullFields *pull)
{
  pull->number = tdad_json_get_count (json, "number");
  pull->url = tdad_json_get_string (json, "html_url");
  pull->is_open = HAS (json, "state", "open");
  pull->is_merged = tdad_json_get_string (json, "merged_at") != NULL;
  pull->head = tdad_json_get_string (tdad_json_get_object (json, "head"), "sha");
  pull->base = tdad_json_get_string (tdad_json_get_object (json, "base"), "ref");
  pull->merged_in = pull->is_merged ? tdad_json_get_string (json, "merge_commit_sha") : NULL;
  pull->closed_at = tdad_json_get_string (json, "closed_at");
  pull->has_conflicts = HAS (json, "mergeable_state", "dirty");
}

/* A comment's own `author_association` would also let in members who may only read. */
static gboolean
may_write (const TdadForgeApi *api, const TdadCommentFields *comment, GError **error)
{
  g_autofree char *login = g_uri_escape_string (comment->author, NULL, FALSE);
  g_autoptr (JsonObject) json
      = tdad_forge_api_get (api, error, "/collaborators/%s/permission", login);

  return HAS (json, "permission", "admin") || HAS (json, "permission", "write");
}

static JsonArray *
list_comments (const TdadForgeApi *api, const TdadPullFields *pull, GError **error)
{
  return tdad_forge_api_list (api, NULL, error, "/issues/%u/comments", pull->number);
}

static JsonArray *
list_reviews (const TdadForgeApi *api, const TdadPullFields *pull, GError **error)
{
  return tdad_forge_api_list (api, NULL, error, "/pulls/%u/reviews", pull->number);
}

static JsonArray *
list_line_comments (const TdadForgeApi *api, const TdadPullFields *pull, GError **error)
{
  return tdad_forge_api_list (api, NULL, error, "/pulls/%u/comments", pull->number);
}

static gboolean
read_comment (JsonObject *item, TdadCommentFields *comment)
{
  JsonObject *user = tdad_json_get_object (item, "user");

  comment->author = tdad_json_get_string (user, "login");
  comment->text = tdad_json_get_string (item, "body");
  comment->file = tdad_json_get_string (item, "path");
  comment->line
      = (guint)tdad_json_get_number (item, "line", tdad_json_get_number (item, "original_line", 0));
  return !HAS (user, "type", "Bot");
}

static gboolean
read_review (JsonObject *item, TdadCommentFields *comment)
{
  return read_comment (item, comment)
         && (HAS (item, "state", "CHANGES_REQUESTED") || HAS (item, "state", "COMMENTED"));
}

static JsonArray *
list_check_runs (const TdadForgeApi *api, const TdadPullFields *pull, GError **error)
{
  return tdad_forge_api_list (api, "check_runs", error, "/commits/%s/check-runs", pull->head);
}

/* Without the time of each line, and without the tidying up that follows the last error. */
static char *
trim_log (char *log)
{
  g_autoptr (GRegex) times = g_regex_new ("(?m)^\\d{4}-[\\d-]+T[\\d:.]+Z ", 0, 0, NULL);
  char *last_error = g_strrstr (log, "##[error]");

  if (last_error != NULL)
    last_error[strcspn (last_error, "\n")] = '\0';
  return g_regex_replace_literal (times, log, -1, 0, "", 0, NULL);
}

static char *
read_check_run (const TdadForgeApi *api, JsonObject *item, const char **job)
{
  JsonObject *output = tdad_json_get_object (item, "output");

  if (!HAS (item, "conclusion", "failure") && !HAS (item, "conclusion", "timed_out"))
    return NULL;

  g_autofree char *log
      = HAS (tdad_json_get_object (item, "app"), "slug", "github-actions")
            ? tdad_forge_api_read_log (api, "/actions/jobs/%" G_GINT64_FORMAT "/logs",
                                       (gint64)tdad_json_get_number (item, "id", 0))
            : NULL;
  *job = tdad_json_get_text (item, "name");
  return log != NULL ? trim_log (log)
                     : g_strjoin ("\n", tdad_json_get_text (output, "title"),
                                  tdad_json_get_text (output, "summary"),
                                  tdad_json_get_text (output, "text"), NULL);
}

static JsonArray *
list_statuses (const TdadForgeApi *api, const TdadPullFields *pull, GError **error)
{
  return tdad_forge_api_list (api, "statuses", error, "/commits/%s/status", pull->head);
}

static char *
read_status (const TdadForgeApi *api, JsonObject *item, const char **job)
{
  *job = tdad_json_get_text (item, "context");
  return HAS (item, "state", "failure") ? g_strdup (tdad_json_get_text (item, "description"))
                                        : NULL;
}

static const TdadFeedbackList feedback[] = {
  { "review", list_reviews, .read_comment = read_review },
  { "line", list_line_comments, .read_comment = read_comment },
  { "comment", list_comments, .read_comment = read_comment },
  { "check", list_check_runs, .read_failure = read_check_run },
  { "status", list_statuses, .read_failure = read_status },
  { 0 },
};

const TdadForgeKind tdad_forge_github = {
  .id = "github",
  .program = "gh",
  .host_mark = "github",
  .dup_endpoint = dup_endpoint,
  .pulls = "/pulls",
  .update_method = "PATCH",
  .members = { "head", "base", "title", "body" },
  .list_open = list_open,
  .read_pull = read_pull,
  .may_write = may_write,
  .feedback = feedback,
};
