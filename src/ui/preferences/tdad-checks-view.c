#include "ui/preferences/tdad-checks-view.h"

#include "project/tdad-checks.h"
#include "ui/tdad-rows.h"

#include <glib/gi18n.h>

static void
update (GtkListBox *list, TdadChange change, TdadNavigator *navigator)
{
  g_autoptr (GPtrArray) checks = tdad_checks_list (tdad_navigator_get_status (navigator)->project);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) content = g_string_new (NULL);

  for (guint i = 0; i < checks->len; i++) {
    g_ptr_array_add (lines, tdad_check_dup_line (checks->pdata[i]));
    g_string_append_printf (content, "%s %s\n", ((TdadCheck *)checks->pdata[i])->name,
                            (char *)lines->pdata[i]);
  }
  if (!tdad_rows_renew (list, content->str))
    return;
  for (guint i = 0; i < checks->len; i++)
    tdad_rows_add (list, ((TdadCheck *)checks->pdata[i])->name, lines->pdata[i]);
  if (checks->len == 0)
    tdad_rows_add (list, _("No Checks"),
                   _("Only the features’ tests decide whether a change lands"));
}

void
tdad_checks_view_bind (GtkListBox *list, TdadNavigator *navigator)
{
  g_signal_connect_object (navigator, "changed", G_CALLBACK (update), list, G_CONNECT_SWAPPED);
  update (list, TDAD_CHANGE_STATUS, navigator);
}
