#include "ui/dialogs/tdad-proposal-dialog.h"
#include "ui/dialogs/tdad-form-dialog.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define CHARS_IN_LINE 60

static gpointer
answer (const TdadBackgroundCall *call, GError **error)
{
  const TdadPlanProposal *proposal = g_object_get_data (call->kept, "proposal");

  return call->option ? tdad_plan_proposal_accept (proposal, call->root, error)
                      : tdad_plan_proposal_reject (proposal, call->root, error);
}

static void
start_answer (TdadFormDialog *dialog, gboolean is_yes)
{
  tdad_background_call_start (
      dialog, &(TdadBackgroundCall){ .work = answer,
                                     .done = tdad_form_dialog_take_news,
                                     .free_result = g_free,
                                     .is_in_turn = TRUE,
                                     .kept = dialog,
                                     .root = g_object_get_data (G_OBJECT (dialog), "root"),
                                     .option = is_yes });
}

static void
accept_all (TdadFormDialog *dialog)
{
  start_answer (dialog, TRUE);
}

static void
reject_all (TdadFormDialog *dialog)
{
  start_answer (dialog, FALSE);
}

/* Roughly: a heading, and the details as they will wrap. */
static guint
count_lines (GPtrArray *items)
{
  guint count = 0;

  for (guint i = 0; i < items->len; i++) {
    g_autofree char *details = tdad_plan_item_dup_details (items->pdata[i]);

    count += 3 + g_utf8_strlen (details, -1) / CHARS_IN_LINE;
  }
  return count;
}

static void
add_items (TdadFormDialog *dialog, GPtrArray *items)
{
  static const char *const icons[]
      = { "list-add-symbolic", "document-edit-symbolic", "list-remove-symbolic" };
  GtkListBox *list
      = tdad_form_dialog_add_list (dialog, _("Proposed From app_spec.md"), count_lines (items));

  for (guint i = 0; i < items->len; i++) {
    const TdadPlanItem *item = items->pdata[i];
    g_autofree char *heading = tdad_plan_item_dup_heading (item);
    g_autofree char *details = tdad_plan_item_dup_details (item);
    AdwActionRow *row = tdad_rows_add (list, heading, details);

    g_object_set (row, "icon-name", icons[item->verb], NULL);
    tdad_row_limit_lines (row, 0, 0);
  }
}

void
tdad_proposal_dialog_show (GtkWidget *parent, const char *root, const TdadPlanProposal *proposal)
{
  if (!gtk_widget_get_root (parent))
    return;

  TdadFormDialog *dialog = tdad_form_dialog_new (parent, _("Update the Plan"), _("_Accept"));
  g_object_set_data_full (G_OBJECT (dialog), "root", g_strdup (root), g_free);
  g_object_set_data_full (G_OBJECT (dialog), "proposal",
                          tdad_plan_proposal_new (proposal->json, proposal->spec, NULL),
                          (GDestroyNotify)tdad_plan_proposal_free);
  g_signal_connect (dialog, "confirmed", G_CALLBACK (accept_all), NULL);
  if (proposal->items->len == 0) {
    tdad_form_dialog_add_hint (dialog, _("The agent finds nothing to add, change or remove."));
  } else {
    GtkWidget *reject
        = g_object_new (GTK_TYPE_BUTTON, "label", _("_Keep the Plan as It Is"), "use-underline",
                        TRUE, "halign", GTK_ALIGN_CENTER, "margin-top", 12, NULL);

    add_items (dialog, proposal->items);
    tdad_form_dialog_add_hint (
        dialog, _("Accepting changes only the plan. The next Auto-Pilot run builds the new and "
                  "changed features. The code of a removed feature is kept."));
    tdad_form_dialog_add_widget (dialog, reject);
    g_signal_connect_swapped (reject, "clicked", G_CALLBACK (reject_all), dialog);
  }
  gtk_window_present (GTK_WINDOW (dialog));
}
