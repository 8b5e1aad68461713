#include "ui/tdad-prompt-copy.h"
#include "chat/tdad-chat-prompt.h"
#include "ui/tdad-feedback.h"
#include <glib/gi18n.h>

static gpointer
make_prompt (const TdadBackgroundCall *call, GError **error)
{
  return tdad_manual_step_prompt (call->project, call->node, call->option, error);
}

static gpointer
make_chat_prompt (const TdadBackgroundCall *call, GError **error)
{
  return tdad_chat_step_prompt (call->project, call->node, call->option, error);
}

void
tdad_prompt_copy_deliver (GtkWidget *widget, const TdadBackgroundCall *call, gboolean for_chat,
                          const char *confirmation)
{
  if (call->error) {
    tdad_feedback_failure (widget, _("No Prompt Was Copied"), call->error);
    return;
  }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), call->result);
  tdad_feedback_toast (widget, "%s",
                       for_chat
                           ? _("Prompt copied. Copy the chat’s reply, then choose Paste Answer.")
                           : confirmation);
}

static void
on_made (gpointer widget, TdadBackgroundCall *call)
{
  static const char *const confirmations[TDAD_N_BUILD_STEPS] = {
    [TDAD_STEP_BDD] = N_("BDD prompt copied. Paste it to your agent."),
    [TDAD_STEP_TESTS] = N_("Tests prompt copied. Paste it to your agent."),
    [TDAD_STEP_FIX] = N_("Fix prompt copied. Paste it to your agent."),
  };

  tdad_prompt_copy_deliver (widget, call, call->work == make_chat_prompt,
                            _ (confirmations[call->option]));
}

void
tdad_prompt_copy (GtkWidget *widget, TdadProject *project, const TdadNode *feature, TdadStep step,
                  gboolean for_chat)
{
  tdad_background_call_start (
      widget, &(TdadBackgroundCall){ .work = for_chat ? make_chat_prompt : make_prompt,
                                     .done = on_made,
                                     .free_result = g_free,
                                     .project = project,
                                     .node = feature,
                                     .option = step });
}
