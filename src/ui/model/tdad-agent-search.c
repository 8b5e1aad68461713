#include "ui/model/tdad-agent-search.h"
#include "ui/model/tdad-background-call.h"

#define FILLED_KEY "tdad-agents-filled"

static gpointer
search (const TdadBackgroundCall *call, GError **error)
{
  return tdad_preset_list_available (call->project);
}

static void
on_found (gpointer widget, TdadBackgroundCall *call)
{
  if (gtk_widget_get_root (widget))
    ((TdadAgentsFunc)call->constant) (widget, call->result);
}

static void
on_found_for_menu (gpointer button, TdadBackgroundCall *call)
{
  gtk_menu_button_popdown (button);
  if (!gtk_widget_get_mapped (button))
    return;
  on_found (button, call);
  g_object_set_data (button, FILLED_KEY, button);
  gtk_menu_button_popup (button);
  g_object_set_data (button, FILLED_KEY, NULL);
}

static void
start (gpointer widget, TdadProject *project, TdadAgentsFunc found,
       void (*done) (gpointer, TdadBackgroundCall *))
{
  tdad_background_call_start (
      widget, &(TdadBackgroundCall){ .work = search,
                                     .done = done,
                                     .free_result = (GDestroyNotify)g_ptr_array_unref,
                                     .project = project,
                                     .constant = found });
}

void
tdad_agent_search_start (GtkWidget *widget, TdadProject *project, TdadAgentsFunc found)
{
  start (widget, project, found, on_found);
}

void
tdad_agent_search_open_menu (GtkMenuButton *button, TdadProject *project, TdadAgentsFunc fill)
{
  if (g_object_get_data (G_OBJECT (button), FILLED_KEY))
    return;
  gtk_menu_button_set_menu_model (button, NULL);
  start (button, project, fill, on_found_for_menu);
}
