#include "ui/welcome/tdad-welcome.h"
#include "base/tdad-file.h"
#include "import/tdad-import-read.h"
#include "project/tdad-project.h"
#include "setup/tdad-init.h"
#include "ui/dialogs/tdad-chooser.h"
#include "ui/dialogs/tdad-place-dialog.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include "ui/welcome/tdad-recents.h"
#include <glib/gi18n.h>

#define MOST_RECENTS 4
#define ONE_COLUMN 520
#define TWO_COLUMNS 920

struct _TdadWelcome {
  AdwBin parent_instance;
  AdwClamp *clamp;
  GtkLabel *title;
  GtkLabel *description;
  AdwActionRow *import_row;
  GtkWidget *set_up_row;
  GtkWidget *recent_box;
  GtkListBox *recent_list;
  char *folder; /* one that was opened, and has no project; else NULL */
};

G_DEFINE_FINAL_TYPE (TdadWelcome, tdad_welcome, ADW_TYPE_BIN)

static guint chosen_signal;

static gpointer
set_up (const TdadBackgroundCall *call, GError **error)
{
  return call->option ? tdad_init_around_source (call->root, error)
                      : tdad_init_new_project (call->root, error);
}

static void
on_set_up (gpointer self, TdadBackgroundCall *call)
{
  if (call->error)
    tdad_feedback_error (self, _("Cannot Set Up the Project"), call->error->message);
  else
    g_signal_emit (self, chosen_signal, 0, call->result, call->name);
}

static void
start_in (TdadWelcome *self, const char *folder, gboolean is_source, const char *action)
{
  tdad_background_call_start (self, &(TdadBackgroundCall){ .work = set_up,
                                                           .done = on_set_up,
                                                           .free_result = g_free,
                                                           .is_in_turn = TRUE,
                                                           .root = folder,
                                                           .name = action,
                                                           .option = is_source });
}

static void
on_project_created (TdadWelcome *self, const char *root)
{
  g_signal_emit (self, chosen_signal, 0, root, "ways.from-idea");
}

static void
new_project (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadWelcome *self = TDAD_WELCOME (widget);

  if (self->folder)
    start_in (self, self->folder, FALSE, "ways.from-idea");
  else
    g_signal_connect_object (tdad_place_dialog_present (widget, FALSE), "created",
                             G_CALLBACK (on_project_created), self, G_CONNECT_SWAPPED);
}

static void
set_up_empty (GtkWidget *widget, const char *action, GVariant *parameter)
{
  start_in (TDAD_WELCOME (widget), TDAD_WELCOME (widget)->folder, FALSE, NULL);
}

static void
import_plans (GtkWidget *widget, const char *action, GVariant *parameter)
{
  start_in (TDAD_WELCOME (widget), TDAD_WELCOME (widget)->folder, FALSE, "ways.import-found");
}

static void
on_source_chosen (gpointer self, const char *const *paths)
{
  start_in (self, paths[0], TRUE, "ways.map");
}

static void
map (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadWelcome *self = TDAD_WELCOME (widget);

  if (self->folder)
    start_in (self, self->folder, TRUE, "ways.map");
  else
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

/* In a thread, since one may be on a drive that is slow to answer. */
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

/* A line for each. */
static gpointer
describe_plans (const TdadBackgroundCall *call, GError **error)
{
  g_autofree char *root = tdad_file_follow_links (call->root, NULL, NULL);
  g_autoptr (GArray) plans = tdad_import_find_plans (root);
  g_auto (GStrv) lines = g_new0 (char *, plans->len + 1);

  for (guint i = 0; i < plans->len; i++)
    lines[i] = tdad_found_plan_describe (&g_array_index (plans, TdadFoundPlan, i));
  return plans->len > 0 ? g_strjoinv ("\n", lines) : NULL;
}

static void
show_plans (gpointer owner, TdadBackgroundCall *call)
{
  TdadWelcome *self = owner;

  if (!call->result || g_strcmp0 (call->root, self->folder) != 0)
    return;
  tdad_row_set_subtitle (self->import_row, call->result);
  gtk_widget_set_visible (GTK_WIDGET (self->import_row), TRUE);
}

void
tdad_welcome_show_no_project (TdadWelcome *self, GFile *folder)
{
  g_autofree char *name = g_file_get_parse_name (folder);
  gboolean exists = g_file_is_native (folder)
                    && g_file_query_file_type (folder, 0, NULL) == G_FILE_TYPE_DIRECTORY;
  g_autofree char *text
      = exists
            ? g_strdup_printf (_("“%s” is not in a TDAD project. You can start one there."), name)
            : g_strdup_printf (_("There is no folder “%s” on this computer."), name);

  g_free (self->folder);
  self->folder = exists ? g_file_get_path (folder) : NULL;
  gtk_label_set_text (self->title, _("No Project Here"));
  gtk_label_set_text (self->description, text);
  gtk_widget_set_visible (self->set_up_row, exists);
  gtk_widget_set_visible (GTK_WIDGET (self->import_row), FALSE);
  if (exists)
    tdad_background_call_start (self, &(TdadBackgroundCall){ .work = describe_plans,
                                                             .done = show_plans,
                                                             .free_result = g_free,
                                                             .root = self->folder });
}

static void
tdad_welcome_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tdad_welcome_parent_class)->map (widget);
  load_recents (TDAD_WELCOME (widget));
}

static void
tdad_welcome_finalize (GObject *object)
{
  g_free (TDAD_WELCOME (object)->folder);
  G_OBJECT_CLASS (tdad_welcome_parent_class)->finalize (object);
}

static void
tdad_welcome_class_init (TdadWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_welcome_finalize;
  widget_class->map = tdad_welcome_map;
  chosen_signal = g_signal_new ("chosen", TDAD_TYPE_WELCOME, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  gtk_widget_class_install_action (widget_class, "welcome.new-project", NULL, new_project);
  gtk_widget_class_install_action (widget_class, "welcome.map", NULL, map);
  gtk_widget_class_install_action (widget_class, "welcome.set-up", NULL, set_up_empty);
  gtk_widget_class_install_action (widget_class, "welcome.import", NULL, import_plans);
  gtk_widget_class_install_action (widget_class, "welcome.example", NULL, try_example);
  gtk_widget_class_install_action (widget_class, "welcome.open", "s", open_recent);
  gtk_widget_class_install_action (widget_class, "welcome.forget", "s", forget_recent);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("welcome"));
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, clamp);
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, title);
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, description);
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, import_row);
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, set_up_row);
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, recent_box);
  gtk_widget_class_bind_template_child (widget_class, TdadWelcome, recent_list);
}

static void
tdad_welcome_init (TdadWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
