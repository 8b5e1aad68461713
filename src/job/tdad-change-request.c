#include "job/tdad-change-request.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-fields.h"
#include "project/tdad-step.h"
#include "prompt/tdad-quote.h"
#include "store/tdad-store-changes.h"
#include <glib/gi18n.h>

gboolean
tdad_change_needs_agents (const TdadNodeStatus *feature)
{
  return feature->has_spec || feature->has_tests || feature->has_job;
}

gboolean
tdad_change_request_for (const TdadStatus *status, const TdadNode *feature, const char *text,
                         GError **error)
{
  const TdadNodeStatus *node = tdad_status_get (status, feature);

  if (node->has_tests && !node->has_spec && !feature->is_bug)
    return tdad_fail_invalid (error,
                              _("the test of “%s” is your own and has no spec, so no agent "
                                "rewrites it; edit the test, approve it, and start Auto-Pilot"),
                              feature->key);
  return tdad_store_add_change (status->project->root, feature->key, text, feature->description,
                                error);
}

static gboolean
extend_description (const char *root, const char *key, const char *text, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);
  const TdadNode *feature
      = edit != NULL ? tdad_project_find_feature (tdad_transaction_get_project (edit), key, error)
                     : NULL;

  if (feature == NULL)
    return FALSE;

  g_autofree char *longer = tdad_text_is_blank (feature->description)
                                ? g_strdup (text)
                                : g_strjoin ("\n\n", feature->description, text, NULL);
  g_autoptr (TdadJournal) journal
      = tdad_transaction_finish (edit, tdad_edit_set_description_in (edit, key, longer, error));
  return journal != NULL;
}

static char *
describe_next (const TdadNode *feature)
{
  return g_strdup (feature->is_bug
                       ? _("The next Auto-Pilot run revises its tests and its code.")
                       : _("The next Auto-Pilot run revises its spec, its tests and its code."));
}

char *
tdad_change_request (const char *root, const char *target, const char *text, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadNode *feature = tdad_project_find_feature (status->project, target, error);
  g_autofree char *plain = g_strstrip (tdad_text_from_output (text, strlen (text)));

  if (feature == NULL)
    return NULL;
  if (tdad_is_called_by_agent ())
    tdad_fail_invalid (error, "%s", _("only the user may ask for a change"));
  else if (plain[0] == '\0')
    tdad_fail_invalid (error, "%s", _("say what should be different"));
  else if (tdad_change_needs_agents (tdad_status_get (status, feature)))
    return tdad_change_request_for (status, feature, plain, error) ? describe_next (feature) : NULL;
  else if (extend_description (status->project->root, feature->key, plain, error))
    return g_strdup (_("The feature has no spec yet, so your text is added to its description."));
  return NULL;
}

char *
tdad_change_dup_offer (const TdadNodeStatus *feature)
{
  if (feature->built_from == NULL)
    return NULL;

  g_autofree char *word = tdad_quote_word (feature->node->key);
  return g_strdup_printf (
      _("%s was built from an earlier description. `tdad approve %s` has "
        "Auto-Pilot change it to match, and `tdad reject %s` keeps it as it is."),
      feature->node->key, word, word);
}

char *
tdad_change_follow_description (const TdadStatus *status, const TdadNode *feature,
                                gboolean is_wanted, const char *note, GError **error)
{
  const char *root = status->project->root;

  if (!is_wanted)
    return tdad_store_write_built_from (root, feature->key, feature->description, error)
               ? g_strdup (_("The feature stays as it is, with its new description."))
               : NULL;

  /* It goes into prompts and a commit, so it is in English. */
  g_autofree char *text = g_strdup_printf (
      "Follow the new description of %s.\n\nIt was: %s\n\nIt is now: %s%s%s", feature->title,
      tdad_status_get (status, feature)->built_from, feature->description,
      note != NULL ? "\n\n" : "", note != NULL ? note : "");
  return tdad_change_request_for (status, feature, text, error) ? describe_next (feature) : NULL;
}
