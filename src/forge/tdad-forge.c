#include "forge/tdad-forge.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "base/tdad-log.h"
#include "base/tdad-text.h"
#include "forge/tdad-forge-address.h"
#include "forge/tdad-forge-kind.h"
#include "process/tdad-search-path.h"
#include <glib/gi18n.h>

/* The first kind is the default for a host whose name matches no forge. */
static const TdadForgeKind *const kinds[] = { &tdad_forge_github, &tdad_forge_gitlab };

struct TdadForge {
  const TdadForgeKind *kind;
  TdadForgeApi api;
  GHashTable *writers; /* author → whether they may write */
};

static const TdadForgeKind *
choose_kind (const char *id, const char *host)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (id != NULL ? g_str_equal (id, kinds[i]->id)
                   : host != NULL && strstr (host, kinds[i]->host_mark) != NULL)
      return kinds[i];
  return kinds[0];
}

TdadForge *
tdad_forge_new (const char *root, const char *url, const char *id, GError **error)
{
  g_auto (TdadForgeAddress) address = { 0 };

  if (tdad_forge_address_parse (&address, url))
    tdad_forge_address_resolve_alias (&address, root);

  const TdadForgeKind *kind = choose_kind (id, address.host);
  g_autofree char *program = tdad_search_path_find (kind->program);
  if (program == NULL) {
    tdad_fail_cannot_run (error, _("pull requests need `%s`; install it, and run `%s auth login`"),
                          kind->program, kind->program);
    return NULL;
  }

  TdadForge *self = g_new0 (TdadForge, 1);
  self->kind = kind;
  self->api = (TdadForgeApi){ kind->program, g_strdup (root), g_strdup (address.host),
                              .repository = kind->dup_endpoint (address.path) };
  self->writers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
tdad_forge_free (TdadForge *self)
{
  g_free (self->api.root);
  g_free (self->api.host);
  g_free (self->api.repository);
  g_hash_table_unref (self->writers);
  g_free (self);
}

gboolean
tdad_forge_check (TdadForge *self, GCancellable *cancel, GError **error)
{
  self->api.cancel = cancel;

  g_autoptr (JsonObject) json = tdad_forge_api_get (&self->api, error, "%s", "");
  return json != NULL;
}

/* Pull requests */

void
tdad_forge_pull_free (TdadForgePull *self)
{
  g_free (self->url);
  g_free (self->head);
  g_free (self->base);
  g_free (self->merged_in);
  g_free (self);
}

/* Values from the forge end up in git's arguments, in endpoints and in links, so their form is
 * checked. */
static char *
dup_commit (const char *name)
{
  return tdad_text_capture ("^([0-9a-f]{40,64})$", name);
}

static TdadForgePull *
read_pull (const TdadForge *self, JsonObject *json, GError **error)
{
  g_autoptr (TdadForgePull) pull = g_new0 (TdadForgePull, 1);
  TdadPullFields fields = { 0 };

  if (json == NULL)
    return NULL;
  self->kind->read_pull (json, &fields);

  g_autoptr (GDateTime) closed_at
      = fields.closed_at != NULL ? g_date_time_new_from_iso8601 (fields.closed_at, NULL) : NULL;
  *pull = (TdadForgePull){ fields.number,
                           tdad_text_capture ("^(https?://[!-~]+)$", fields.url),
                           fields.is_merged ? TDAD_FORGE_MERGED
                           : fields.is_open ? TDAD_FORGE_OPEN
                                            : TDAD_FORGE_CLOSED,
                           dup_commit (fields.head),
                           g_strdup (fields.base),
                           dup_commit (fields.merged_in),
                           fields.pipeline,
                           fields.has_conflicts,
                           closed_at != NULL ? g_date_time_to_unix (closed_at) : 0 };
  if (pull->number > 0 && pull->url != NULL && pull->base != NULL)
    return g_steal_pointer (&pull);
  tdad_fail_cannot_run (error, _("%s gave an answer that TDAD cannot read"), self->kind->program);
  return NULL;
}

TdadForgePull *
tdad_forge_read_pull (TdadForge *self, guint number, GCancellable *cancel, GError **error)
{
  self->api.cancel = cancel;

  g_autoptr (JsonObject) json
      = tdad_forge_api_get (&self->api, error, "%s/%u", self->kind->pulls, number);
  return read_pull (self, json, error);
}

/* An earlier run may have opened one, and been killed before it could store that. */
static gboolean
find_open (TdadForge *self, const char *branch, guint *number, GError **error)
{
  g_autofree char *escaped = g_uri_escape_string (branch, NULL, FALSE);
  g_autoptr (JsonArray) open = self->kind->list_open (&self->api, escaped, error);
  TdadPullFields fields = { 0 };

  if (tdad_json_length (open) > 0)
    self->kind->read_pull (tdad_json_object_at (open, 0), &fields);
  *number = fields.number;
  return open != NULL;
}

TdadForgePull *
tdad_forge_propose (TdadForge *self, guint number, const TdadForgeProposal *proposal,
                    GCancellable *cancel, GError **error)
{
  const TdadForgeKind *kind = self->kind;
  g_autoptr (JsonObject) body = json_object_new ();

  self->api.cancel = cancel;
  if (number == 0 && !find_open (self, proposal->branch, &number, error))
    return NULL;
  if (number == 0)
    json_object_set_string_member (body, kind->members.branch, proposal->branch);
  json_object_set_string_member (body, kind->members.base, proposal->base);
  json_object_set_string_member (body, kind->members.title, proposal->title);
  json_object_set_string_member (body, kind->members.description, proposal->description);

  g_autoptr (JsonObject) json
      = number == 0 ? tdad_forge_api_send (&self->api, "POST", body, error, "%s", kind->pulls)
                    : tdad_forge_api_send (&self->api, kind->update_method, body, error, "%s/%u",
                                           kind->pulls, number);
  return read_pull (self, json, error);
}

/* Feedback */

static void
free_feedback (gpointer data)
{
  TdadFeedback *self = data;

  g_free (self->id);
  g_free (self->source);
  g_free (self->place);
  g_free (self->text);
  g_free (self);
}

GPtrArray *
tdad_feedback_list_new (void)
{
  return g_ptr_array_new_with_free_func (free_feedback);
}

static gboolean
may_write (TdadForge *self, const TdadCommentFields *comment, GError **error)
{
  g_autoptr (GError) cause = NULL;
  gpointer known = NULL;

  if (g_hash_table_lookup_extended (self->writers, comment->author, NULL, &known))
    return known != NULL;

  gboolean may = self->kind->may_write (&self->api, comment, &cause);
  if (cause != NULL && !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }
  g_debug ("%s %s write to the repository", comment->author, may ? "may" : "may not");
  g_hash_table_insert (self->writers, g_strdup (comment->author), GINT_TO_POINTER (may));
  return may;
}

/* Both leave the text NULL if @item is no feedback. */

static void
take_comment (TdadForge *self, const TdadFeedbackList *list, JsonObject *item,
              TdadFeedback *feedback, GError **error)
{
  TdadCommentFields comment = { 0 };

  if (!list->read_comment (item, &comment) || comment.author == NULL
      || tdad_text_is_blank (comment.text) || !may_write (self, &comment, error))
    return;
  feedback->source = g_strdup (comment.author);
  feedback->text = tdad_text_from_output (comment.text, strlen (comment.text));
  feedback->place = comment.file != NULL && comment.line > 0
                        ? g_strdup_printf ("%s:%u", comment.file, comment.line)
                        : g_strdup (comment.file);
}

static void
take_failure (TdadForge *self, const TdadFeedbackList *list, JsonObject *item,
              TdadFeedback *feedback)
{
  const char *job = NULL;

  feedback->is_ci = TRUE;
  feedback->text = list->read_failure (&self->api, item, &job);
  feedback->source = g_strdup (job != NULL ? job : "");
}

static gboolean
add_feedback (TdadForge *self, const TdadFeedbackList *list, const TdadForgePull *pull,
              const char *const *seen, GPtrArray *all, GError **refusal, GError **error)
{
  TdadPullFields fields = { pull->number, .head = pull->head, .pipeline = pull->pipeline };
  g_autoptr (GError) cause = NULL;
  g_autoptr (JsonArray) items = list->list (&self->api, &fields, &cause);

  for (guint i = 0; cause == NULL && i < tdad_json_length (items); i++) {
    JsonObject *item = tdad_json_object_at (items, i);
    TdadFeedback *feedback = g_new0 (TdadFeedback, 1);

    feedback->id = g_strdup_printf ("%s-%" G_GINT64_FORMAT, list->name,
                                    (gint64)tdad_json_get_number (item, "id", 0));
    if (!g_strv_contains (seen, feedback->id) && list->read_comment != NULL)
      take_comment (self, list, item, feedback, &cause);
    else if (!g_strv_contains (seen, feedback->id))
      take_failure (self, list, item, feedback);
    if (feedback->text != NULL)
      g_ptr_array_add (all, feedback);
    else
      free_feedback (feedback);
  }
  if (cause == NULL)
    return TRUE;
  /* GitHub's fine-grained tokens cannot be allowed to read check runs. */
  if (list->read_failure != NULL
      && g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED)) {
    if (*refusal == NULL)
      g_propagate_prefixed_error (
          refusal, g_steal_pointer (&cause),
          "%s: ", _("your login may read the comments, but not all results of CI"));
    return TRUE;
  }
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

GPtrArray *
tdad_forge_list_feedback (TdadForge *self, const TdadForgePull *pull, const char *const *seen,
                          GCancellable *cancel, GError **refusal, GError **error)
{
  g_autoptr (GPtrArray) all = tdad_feedback_list_new ();

  self->api.cancel = cancel;
  for (const TdadFeedbackList *list = self->kind->feedback; list->name != NULL; list++)
    if ((list->read_comment != NULL || pull->head != NULL)
        && !add_feedback (self, list, pull, seen, all, refusal, error))
      return NULL;
  return g_steal_pointer (&all);
}
