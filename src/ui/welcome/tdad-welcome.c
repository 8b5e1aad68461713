#include "ui/welcome/tdad-welcome.h"
#include "base/tdad-file.h"
#include "project/tdad-project.h"
#include "setup/tdad-init.h"
#include "ui/dialogs/tdad-chooser.h"
#include "ui/dialogs/tdad-place-dialog.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include "ui/welcome/tdad-first-run-page.h"
#include "ui/welcome/tdad-recents.h"
#include <glib/gi18n.h>

#define FIRST_RUN_PAGE "first-run"
#define MOST_RECENTS 4
#define ONE_COLUMN 520
#define TWO_COLUMNS 920

struct _TdadWelcome {
  AdwBin parent_instance;
  GtkStack *pages;
  AdwClamp *clamp;
  GtkLabel *title;
  GtkLabel *description;
  GtkWidget *recent_box;
  GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE (TdadWelcome, tdad_welcome, ADW_TYPE_BIN)

static guint chosen_signal;

static void
on_project_created (TdadWelcome *self, const char *root)
{
  g_signal_emit (self, chosen_signal, 0, root, "ways.from-idea");
}

static void
new_project (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_signal_connect_object (tdad_place_dialog_present (widget, FALSE), "created",
                           G_CALLBACK (on_project_created), widget, G_CONNECT_SWAPPED);
}

static gpointer
set_up_around (const TdadBackgroundCall *call, GError **error)
{
  return tdad_init_around_source (call->root, error);
}

static void
on_set_up_around (gpointer self, TdadBackgroundCall *call)
{
  if (call->error)
    tdad_feedback_error (self, _("Cannot Set Up the Project"), call->error->message);
  else
    g_signal_emit (self, chosen_signal, 0, call->result, "ways.map");
}

static void
on_source_chosen (gpointer self, const char *const *paths)
{
  tdad_background_call_start (self, &(TdadBackgroundCall){ .work = set_up_around,
                                                           .done = on_set_up_around,
                                                           .free_result = g_free,
                                                           .is_in_turn = TRUE,
                                                           .root = paths[0] });
}

static void
map (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_chooser_show (widget, &(TdadFileRequest){ .title = _("Choose Source Folder"),
                                                 .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                 .chosen = on_source_chosen });
}

static void
open_root (TdadWelcome *self, const char *root)
{
  g_signal_emit (self, chosen_signal, 0, root, NULL);
}

static void
try_example (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_signal_connect_object (tdad_place_dialog_present (widget, TRUE), "created",
                           G_CALLBACK (open_root), widget, G_CONNECT_SWAPPED);
}

static void
open_recent (GtkWidget *widget, const char *action, GVariant *root)
{
  open_root (TDAD_WELCOME (widget), g_variant_get_string (root, NULL));
}

/* In a thread, since a project may be on a drive that is slow to answer. */
static gpointer
list_recents (const TdadBackgroundCall *call, GError **error)
{
  g_auto (GStrv) all = tdad_recents_dup ();
  GPtrArray *roots = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; all[i] && roots->len < MOST_RECENTS; i++)
    if (tdad_file_exists (all[i], TDAD_FOLDER))
      g_ptr_array_add (roots, g_strdup (all[i]));
  return roots;
}

static void
show_recents (gpointer owner, TdadBackgroundCall *call)
{
  TdadWelcome *self = owner;
  GPtrArray *roots = call->result;

  tdad_rows_clear (self->recent_list);
  for (guint i = 0; i < roots->len; i++) {
    g_autofree char *name = g_filename_display_basename (roots->pdata[i]);
    g_autofree char *path = tdad_recents_dup_short_path (roots->pdata[i]);
    g_autofree char *forget = g_strdup_printf (_("Remove “%s” from the List"), name);
    AdwActionRow *row = tdad_rows_add (self->recent_list, name, path);

    tdad_row_limit_lines (row, 1, 1);
    tdad_row_set_action (row, "welcome.open", g_variant_new_string (roots->pdata[i]));
    tdad_row_add_button (row, "window-close-symbolic", forget, "welcome.forget",
                         g_variant_new_string (roots->pdata[i]));
  }
  gtk_widget_set_visible (self->recent_box, roots->len > 0);
  adw_clamp_set_maximum_size (self->clamp, roots->len > 0 ? TWO_COLUMNS : ONE_COLUMN);
}

static void
load_recents (TdadWelcome *self)
{
  tdad_background_call_start (
      self, &(TdadBackgroundCall){ .work = list_recents,
                                   .done = show_recents,
                                   .free_result = (GDestroyNotify)g_ptr_array_unref });
}

static void
forget_recent (GtkWidget *widget, const char *action, GVariant *root)
{
  tdad_recents_remove (g_variant_get_string (root, NULL));
  load_recents (TDAD_WELCOME (widget));
}

static void
close_first_run (TdadWelcome *self)
{
  GtkWidget *page = gtk_stack_get_child_by_name (self->pages, FIRST_RUN_PAGE);

  if (page)
    gtk_stack_remove (self->pages, page);
  gtk_stack_set_visible_child_name (self->pages, "ways");
}

static void
cancel_first_run (GtkWidget *widget, const char *action, GVariant *parameter)
{
  close_first_run (TDAD_WELCOME (widget));
  gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
}

static void
on_first_run_saved (TdadWelcome *self, const char *root, const char *action)
{
  g_signal_emit (self, chosen_signal, 0, root, action);
}

void
tdad_welcome_show_no_project (TdadWelcome *self, GFile *folder)
{
  close_first_run (self);
  if (g_file_is_native (folder)
      && g_file_query_file_type (folder, 0, NULL) == G_FILE_TYPE_DIRECTORY) {
    GtkWidget *page = tdad_first_run_page_new (g_file_peek_path (folder));

    g_signal_connect_swapped (page, "saved", G_CALLBACK (on_first_run_saved), self);
    gtk_stack_add_named (self->pages, page, FIRST_RUN_PAGE);
    gtk_stack_set_visible_child (self->pages, page);
    return;
  }

  g_autofree char *name = g_file_get_parse_name (folder);
  g_autofree char *text = g_strdup_printf (_("There is no folder “%s” on this computer."), name);
  gtk_label_set_text (self->title, _("No Project Here"));
  gtk_label_set_text (self->description, text);
}

static void
tdad_welcome_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tdad_welcome_parent_class)->map (widget);
  load_recents (TDAD_WELCOME (widget));
}

static void
tdad_welcome_class_init (TdadWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = tdad_welcome_map;
  chosen_signal = g_signal_new ("chosen", TDAD_TYPE_WELCOME, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  gtk_widget_class_install_action (widget_class, "welcome.new-project", NULL, new_project);
  gtk_widget_class_install_action (widget_class, "welcome.map", NULL, map);
  gtk_widget_class_install_action (widget_class, "welcome.cancel", NULL, cancel_first_run);
  gtk_widget_class_install_action (widget_class, "welcome.example", NULL, try_example);
  gtk_widget_class_install_action (widget_class, "welcome.open", "s", open_recent);
  gtk_widget_class_install_action (widget_class, "welcome.forget", "s", forget_recent);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("welcome"));
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, clamp);
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, title);
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, description);
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, pages);
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, recent_box);
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, recent_list);
}

static void
tdad_welcome_init (TdadWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
