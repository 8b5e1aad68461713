#include "ui/agents/tdad-job-tile.h"
#include "base/tdad-text.h"
#include "ui/tdad-look.h"
#include "ui/terminal/tdad-terminal-pane.h"
#include <glib/gi18n.h>

struct _TdadJobTile {
  AdwBin parent_instance;
  GtkImage *badge;
  GtkLabel *title;
  GtkLabel *standing;
  GtkMenuButton *files_button;
  GtkLabel *files;
  GtkButton *enlarge_button;
  GtkWidget *stop_button;
  TdadTerminalPane *pane;
  TdadJobItem *job;
};

G_DEFINE_FINAL_TYPE (TdadJobTile, tdad_job_tile, ADW_TYPE_BIN)

G_GNUC_PRINTF (2, 3)
static void
set_name (gpointer widget, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *name = g_strdup_vprintf (format, args);
  va_end (args);
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
show_files (TdadJobTile *self)
{
  g_autoptr (GPtrArray) files = tdad_text_set_list (self->job->files);
  g_autofree char *count
      = g_strdup_printf (ngettext ("%u File", "%u Files", files->len), files->len);
  g_autofree char *list = files->len > 0 ? g_strjoinv ("\n", (GStrv)files->pdata) : NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->files_button), files->len > 0);
  if (g_strcmp0 (gtk_menu_button_get_label (self->files_button), count) != 0)
    gtk_menu_button_set_label (self->files_button, count);
  tdad_look_show_text (self->files, list);
}

static void
show_job (TdadJobTile *self)
{
  TdadJobItem *job = self->job;
  TdadAgentTerminal *agent = tdad_job_item_get_agent (job);
  g_autoptr (GString) standing = g_string_new (job->standing);

  if (*job->effort)
    g_string_append_printf (standing, " · %s", job->effort);
  if (agent)
    g_string_append_printf (standing, " · %s", tdad_agent_terminal_get_info (agent)->label);
  tdad_look_show_condition (self->badge, job->condition);
  tdad_look_set_text (self->title, job->title);
  tdad_look_set_text (self->standing, standing->str);
  tdad_look_set_class (GTK_WIDGET (self), "asking",
                       agent && tdad_agent_terminal_needs_user (agent));
  gtk_widget_set_visible (self->stop_button, job->stage == TDAD_JOB_STAGE_RUNNING);
  show_files (self);
  if (job->feed)
    tdad_terminal_pane_set_feed (self->pane, job->feed);
}

static void
choose (TdadJobTile *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "agents.choose", "s", self->job->key);
}

void
tdad_job_tile_set_role (TdadJobTile *self, gboolean is_chosen, gboolean is_enlarged,
                        gboolean can_enlarge)
{
  const char *icon = is_enlarged ? "view-restore-symbolic" : "view-fullscreen-symbolic";

  tdad_look_set_class (GTK_WIDGET (self), "chosen", is_chosen);
  gtk_widget_set_visible (GTK_WIDGET (self->enlarge_button), can_enlarge);
  if (g_strcmp0 (gtk_button_get_icon_name (self->enlarge_button), icon) == 0)
    return;
  gtk_button_set_icon_name (self->enlarge_button, icon);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->enlarge_button),
                               is_enlarged ? _("Show All Terminals") : _("Enlarge"));
  if (is_enlarged)
    set_name (self->enlarge_button, "%s", _("Show All Terminals"));
  else
    set_name (self->enlarge_button, _("Enlarge: %s"), self->job->title);
}

TdadJobItem *
tdad_job_tile_get_job (TdadJobTile *self)
{
  return self->job;
}

TdadJobTile *
tdad_job_tile_new (TdadJobItem *job)
{
  TdadJobTile *self = g_object_new (TDAD_TYPE_JOB_TILE, NULL);
  g_autofree char *name = g_strdup_printf (_("Agent terminal: %s"), job->title);

  self->job = g_object_ref (job);
  tdad_terminal_pane_set_name (self->pane, name);
  set_name (self->files_button, _("Changed Files: %s"), job->title);
  set_name (self->stop_button, _("Stop: %s"), job->title);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->stop_button), "s", job->key);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->stop_button), "agents.stop");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->enlarge_button), "s", job->key);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->enlarge_button), "agents.enlarge");
  g_signal_connect_object (job, "changed", G_CALLBACK (show_job), self, G_CONNECT_SWAPPED);
  show_job (self);
  return self;
}

static gboolean
tdad_job_tile_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TDAD_JOB_TILE (widget)->pane));
}

static void
tdad_job_tile_finalize (GObject *object)
{
  g_clear_object (&TDAD_JOB_TILE (object)->job);
  G_OBJECT_CLASS (tdad_job_tile_parent_class)->finalize (object);
}

static void
tdad_job_tile_class_init (TdadJobTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_job_tile_finalize;
  widget_class->grab_focus = tdad_job_tile_grab_focus;
  g_type_ensure (TDAD_TYPE_TERMINAL_PANE);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("job-tile"));
  gtk_widget_class_bind_template_child (widget_class, TdadJobTile, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadJobTile, title);
  gtk_widget_class_bind_template_child (widget_class, TdadJobTile, standing);
  gtk_widget_class_bind_template_child (widget_class, TdadJobTile, files_button);
  gtk_widget_class_bind_template_child (widget_class, TdadJobTile, files);
  gtk_widget_class_bind_template_child (widget_class, TdadJobTile, enlarge_button);
  gtk_widget_class_bind_template_child (widget_class, TdadJobTile, stop_button);
  gtk_widget_class_bind_template_child (widget_class, TdadJobTile, pane);
  gtk_widget_class_bind_template_callback (widget_class, choose);
}

static void
tdad_job_tile_init (TdadJobTile *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
