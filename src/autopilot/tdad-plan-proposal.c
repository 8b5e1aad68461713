#include "autopilot/tdad-plan-proposal.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-add.h"
#include "edit/tdad-edit-fields.h"
#include "edit/tdad-edit-link.h"
#include "edit/tdad-edit-remove.h"
#include "job/tdad-change-request.h"
#include "job/tdad-decide.h"
#include "project/tdad-app-spec.h"
#include "project/tdad-step.h"
#include "workspace/tdad-removal.h"
#include <glib/gi18n.h>

#define PROPOSAL_FILE TDAD_STATE_FOLDER "/plan-proposal.json"
#define HEADING_CHARS 100

/* By TdadPlanVerb. */
static const struct {
  const char *list;
  const char *required[4];
} forms[] = {
  { "add", { "title", "description" } },
  { "change", { "feature", "description", "why" } },
  { "remove", { "feature", "why" } },
};

static void
free_item (gpointer data)
{
  TdadPlanItem *item = data;

  g_free (item->name);
  g_free (item->folder);
  g_free (item->description);
  g_free (item->why);
  g_strfreev (item->needs);
  g_free (item);
}

/* These errors go back to the agent, so they are in English. */
static gboolean
read_list (TdadPlanProposal *self, TdadPlanVerb verb, GError **error)
{
  JsonArray *list = tdad_json_get_array (self->json, forms[verb].list);

  if (list == NULL)
    return tdad_fail_invalid (error, "“%s” must be a list, even if it is empty", forms[verb].list);
  for (guint i = 0; i < tdad_json_length (list); i++) {
    JsonObject *entry = tdad_json_object_at (list, i);

    for (const char *const *name = forms[verb].required; *name != NULL; name++)
      if (tdad_text_is_blank (tdad_json_get_string (entry, *name)))
        return tdad_fail_invalid (error, "entry %u of “%s” has no “%s”", i + 1, forms[verb].list,
                                  *name);

    TdadPlanItem item = { verb,
                          g_strdup (tdad_json_get_string (entry, forms[verb].required[0])),
                          g_strdup (tdad_json_get_string (entry, "folder")),
                          g_strdup (tdad_json_get_string (entry, "description")),
                          g_strdup (tdad_json_get_string (entry, "why")),
                          tdad_json_dup_strings (entry, "dependsOn") };
    g_ptr_array_add (self->items, g_memdup2 (&item, sizeof item));
  }
  return TRUE;
}

TdadPlanProposal *
tdad_plan_proposal_new (JsonObject *json, const char *spec, GError **error)
{
  g_autoptr (TdadPlanProposal) self = g_new0 (TdadPlanProposal, 1);

  self->items = g_ptr_array_new_with_free_func (free_item);
  self->spec = g_strdup (spec);
  self->json = json_object_ref (json);
  for (TdadPlanVerb verb = 0; verb < G_N_ELEMENTS (forms); verb++)
    if (!read_list (self, verb, error))
      return NULL;
  return g_steal_pointer (&self);
}

void
tdad_plan_proposal_free (TdadPlanProposal *self)
{
  g_ptr_array_unref (self->items);
  g_free (self->spec);
  json_object_unref (self->json);
  g_free (self);
}

gboolean
tdad_plan_proposal_store (const TdadPlanProposal *self, const char *root, GError **error)
{
  json_object_set_string_member (self->json, "spec", self->spec);

  g_autofree char *text = tdad_json_format (self->json);
  return tdad_file_write_text (root, PROPOSAL_FILE, text, error);
}

TdadPlanProposal *
tdad_plan_proposal_load (const char *root)
{
  g_autoptr (JsonObject) json = tdad_json_read (root, PROPOSAL_FILE, NULL);
  g_autofree char *spec = json != NULL ? tdad_app_spec_read (root, NULL) : NULL;

  return spec != NULL && g_strcmp0 (spec, tdad_json_get_string (json, "spec")) == 0
             ? tdad_plan_proposal_new (json, spec, NULL)
             : NULL;
}

char *
tdad_plan_item_dup_heading (const TdadPlanItem *item)
{
  g_autofree char *name = tdad_text_to_line (item->name, HEADING_CHARS);

  return g_strdup_printf (item->verb == TDAD_PLAN_ADD      ? _("Add “%s”")
                          : item->verb == TDAD_PLAN_CHANGE ? _("Change %s")
                                                           : _("Remove %s"),
                          name);
}

char *
tdad_plan_item_dup_details (const TdadPlanItem *item)
{
  GString *details = g_string_new (item->verb == TDAD_PLAN_ADD ? item->description : item->why);
  g_autofree char *needs = g_strjoinv (", ", item->needs);

  if (item->verb == TDAD_PLAN_CHANGE)
    g_string_append_printf (details, _("\nNew description: %s"), item->description);
  if (needs[0] != '\0')
    g_string_append_printf (details, _("\nDepends on: %s"), needs);
  return g_string_free (details, FALSE);
}

static char *
edit_feature (const TdadPlanItem *item, TdadTransaction *edit, GError **error)
{
  if (item->verb == TDAD_PLAN_ADD)
    return tdad_edit_add_feature_in (edit,
                                     &(TdadNewFeature){ .title = item->name,
                                                        .folder = item->folder,
                                                        .description = item->description },
                                     error);

  const TdadNode *feature
      = tdad_project_find_feature (tdad_transaction_get_project (edit), item->name, error);
  g_autofree char *key = feature != NULL ? g_strdup (feature->key) : NULL;
  return key != NULL
                 && (item->verb == TDAD_PLAN_REMOVE
                     || tdad_edit_set_description_in (edit, key, item->description, error))
             ? g_steal_pointer (&key)
             : NULL;
}

/* Makes all edits except the removals. Returns each item's key. */
static GPtrArray *
edit_graph (const TdadPlanProposal *self, TdadTransaction *edit, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->items->len; i++) {
    const TdadPlanItem *item = self->items->pdata[i];
    char *key = edit_feature (item, edit, error);

    if (key == NULL)
      return NULL;
    g_ptr_array_add (keys, key);
    if (!g_hash_table_insert (by_name, item->name, key)) {
      tdad_fail_invalid (error, "“%s” is named twice", item->name);
      return NULL;
    }
  }
  for (guint i = 0; i < self->items->len; i++) {
    for (char **name = ((TdadPlanItem *)self->items->pdata[i])->needs; *name != NULL; name++) {
      const char *key = g_hash_table_lookup (by_name, *name);

      if (!tdad_edit_link_in (edit, key != NULL ? key : *name, keys->pdata[i], error))
        return NULL;
    }
  }
  return g_steal_pointer (&keys);
}

gboolean
tdad_plan_proposal_check (const TdadPlanProposal *self, const char *root, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);
  g_autoptr (GPtrArray) keys = edit != NULL ? edit_graph (self, edit, error) : NULL;

  if (edit != NULL)
    tdad_transaction_finish (edit, FALSE);
  return keys != NULL;
}

static GStrv
list_removed (const TdadPlanProposal *self)
{
  g_autoptr (GStrvBuilder) targets = g_strv_builder_new ();

  for (guint i = 0; i < self->items->len; i++)
    if (((TdadPlanItem *)self->items->pdata[i])->verb == TDAD_PLAN_REMOVE)
      g_strv_builder_add (targets, ((TdadPlanItem *)self->items->pdata[i])->name);
  return g_strv_builder_end (targets);
}

static GPtrArray *
edit_all (const TdadPlanProposal *self, const char *root, const char *const *removed,
          GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);
  g_autoptr (GPtrArray) keys = edit != NULL ? edit_graph (self, edit, error) : NULL;
  g_autofree char *whereabouts = keys != NULL ? tdad_edit_remove_in (edit, removed, error) : NULL;
  gboolean is_edited = whereabouts != NULL
                       && tdad_journal_write (tdad_transaction_get_journal (edit),
                                              TDAD_PLANNED_SPEC_FILE, self->spec, error);
  g_autoptr (TdadJournal) journal = edit != NULL ? tdad_transaction_finish (edit, is_edited) : NULL;

  return journal != NULL ? g_steal_pointer (&keys) : NULL;
}

/* A feature that is not built yet needs only its new description. */
static void
request_changes (const TdadPlanProposal *self, const char *root, GPtrArray *keys, GPtrArray *lines)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);

  for (guint i = 0; i < self->items->len; i++) {
    const TdadPlanItem *item = self->items->pdata[i];
    const TdadNode *feature = tdad_graph_get_feature (status->project->graph, keys->pdata[i]);
    g_autoptr (GError) error = NULL;

    if (item->verb == TDAD_PLAN_CHANGE && feature != NULL
        && tdad_change_needs_agents (tdad_status_get (status, feature))
        && !tdad_change_request_for (status, feature, item->why, &error))
      g_ptr_array_add (lines, g_strdup (error->message));
  }
}

char *
tdad_plan_proposal_accept (const TdadPlanProposal *self, const char *root, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_auto (GStrv) removed = list_removed (self);
  g_autoptr (TdadRemoval) removal
      = tdad_decide_check_is_user (error)
            ? tdad_removal_new (project, (const char *const *)removed, error)
            : NULL;
  g_autoptr (GPtrArray) keys
      = removal != NULL ? edit_all (self, root, (const char *const *)removed, error) : NULL;
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  if (keys == NULL)
    return NULL;
  tdad_file_remove_tree (root, PROPOSAL_FILE);
  g_ptr_array_add (lines, g_strdup (_("The plan is changed. Start Auto-Pilot to build it.")));
  request_changes (self, root, keys, lines);
  tdad_removal_delete_branches (removal);
  for (guint i = 0; i < removal->branch_news->len; i++)
    g_ptr_array_add (lines, g_strdup (removal->branch_news->pdata[i]));
  for (guint i = 0; i < removal->landed->len; i++)
    g_ptr_array_add (lines, tdad_removal_describe_revert (removal->landed->pdata[i]));
  return g_strjoinv ("\n", (GStrv)lines->pdata);
}

char *
tdad_plan_proposal_reject (const TdadPlanProposal *self, const char *root, GError **error)
{
  if (!tdad_decide_check_is_user (error)
      || !tdad_file_write_text (root, TDAD_PLANNED_SPEC_FILE, self->spec, error))
    return NULL;
  tdad_file_remove_tree (root, PROPOSAL_FILE);
  return g_strdup (_("The plan stays as it is."));
}
