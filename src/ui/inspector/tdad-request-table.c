#include "ui/inspector/tdad-request-table.h"
#include "base/tdad-text.h"
#include "ui/tdad-direction.h"
#include <glib/gi18n.h>

#define METHOD_CHARS 6
#define URL_CHARS 300
#define BODY_CHARS 600

static GtkWidget *
add_cell (GtkWidget *line, const char *text, const char *style)
{
  GtkWidget *cell = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "css-classes",
                                  (const char *[]){ "caption", "numeric", style, NULL }, NULL);

  gtk_box_append (GTK_BOX (line), cell);
  return cell;
}

static GtkWidget *
make_line (const TdadApiCall *call, const char *status, const char *path)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  g_autofree char *duration = g_strdup_printf (_("%u ms"), call->duration_ms);

  gtk_widget_add_css_class (
      add_cell (line, status, tdad_api_call_failed (call) ? "error" : "success"), "status");
  g_object_set (add_cell (line, call->method, "quiet"), "width-chars", METHOD_CHARS, NULL);
  g_object_set (add_cell (line, path, NULL), "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                NULL);
  if (call->status > 0)
    add_cell (line, duration, "quiet");
  return line;
}

static void
append_body (GString *text, const char *label, const char *body)
{
  g_autofree char *line = body ? tdad_text_to_line (body, BODY_CHARS) : NULL;

  if (line)
    g_string_append_printf (text, "\n%s %s", label, line);
}

static GtkWidget *
make_details (const TdadApiCall *call, gboolean is_open)
{
  g_autofree char *url = tdad_text_to_line (call->url, URL_CHARS);
  g_autoptr (GString) text = g_string_new (url);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  append_body (text, _("Error:"), call->error);
  append_body (text, _("Sent:"), call->request_body);
  append_body (text, _("Got:"), call->response_body);
  return tdad_keep_left_to_right (g_object_new (
      GTK_TYPE_LABEL, "label", text->str, "attributes", attributes, "visible", is_open, "xalign",
      0.0, "selectable", TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "css-classes",
      (const char *[]){ "output", "monospace", NULL }, NULL));
}

static void
show_state (GtkListBoxRow *row, gboolean is_open)
{
  gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_EXPANDED, is_open, -1);
}

static GtkWidget *
make_row (const TdadApiCall *call, gboolean is_open)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_autofree char *status
      = call->status > 0 ? g_strdup_printf ("%u", call->status) : g_strdup ("—");
  g_autofree char *path = tdad_text_to_line (tdad_api_call_get_path (call), URL_CHARS);
  g_autofree char *name = g_strjoin (" ", call->method, path, status, NULL);

  gtk_box_append (GTK_BOX (box), make_line (call, status, path));
  gtk_box_append (GTK_BOX (box), make_details (call, is_open));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  show_state (GTK_LIST_BOX_ROW (row), is_open);
  return row;
}

static void
toggle_details (GtkListBox *table, GtkListBoxRow *row)
{
  GtkWidget *details = gtk_widget_get_last_child (gtk_list_box_row_get_child (row));

  gtk_widget_set_visible (details, !gtk_widget_get_visible (details));
  show_state (row, gtk_widget_get_visible (details));
}

GtkWidget *
tdad_request_table_new (GPtrArray *calls)
{
  GtkWidget *table = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  guint last_failed = G_MAXUINT;

  for (guint i = 0; i < calls->len; i++)
    if (tdad_api_call_failed (calls->pdata[i]))
      last_failed = i;
  for (guint i = 0; i < calls->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (table), make_row (calls->pdata[i], i == last_failed));
  gtk_widget_add_css_class (table, "inset");
  g_signal_connect (table, "row-activated", G_CALLBACK (toggle_details), NULL);
  return table;
}
