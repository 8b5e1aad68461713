#include "ui/agents/tdad-job-page.h"
#include "ui/story/tdad-story-view.h"
#include "ui/tdad-look.h"
#include "ui/terminal/tdad-past-log.h"
#include <glib/gi18n.h>

struct _TdadJobPage {
  AdwBin parent_instance;
  GtkImage *badge;
  GtkLabel *title;
  GtkLabel *standing;
  GtkWidget *review_button;
  GtkWidget *canvas_button;
  GtkWidget *skip_button;
  GtkWidget *resume_button;
  AdwLeaflet *leaflet;
  GtkWidget *story_side;
  TdadStoryView *story;
  GtkWidget *log_side;
  GtkWidget *back_button;
  GtkLabel *log_title;
  TdadTerminalPane *pane;
  TdadJobItem *job;
  char *root;
  char *last_log; /* the job's, when it was last shown; or NULL */
};

G_DEFINE_FINAL_TYPE (TdadJobPage, tdad_job_page, ADW_TYPE_BIN)

static void
show_log (TdadJobPage *self, const char *path, const char *title)
{
  gtk_widget_set_visible (self->log_side, path != NULL);
  gtk_widget_set_hexpand (self->story_side, path == NULL);
  gtk_label_set_text (self->log_title, title);
  if (path)
    tdad_past_log_show (self->pane, self->root, path);
}

/* Elsewhere this action opens a window. This page shows the log beside the story. */
static void
open_log (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadJobPage *self = TDAD_JOB_PAGE (widget);
  const char *path = NULL, *title = NULL;

  g_variant_get (parameter, "(&s&s)", &path, &title);
  show_log (self, path, title);
  adw_leaflet_set_visible_child (self->leaflet, self->log_side);
}

static void
go_back (TdadJobPage *self)
{
  adw_leaflet_navigate (self->leaflet, ADW_NAVIGATION_DIRECTION_BACK);
}

/* Takes a floating @target. */
static void
offer (GtkWidget *button, gboolean is_offered, const char *action, GVariant *target)
{
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_widget_set_visible (button, is_offered);
}

void
tdad_job_page_show (TdadJobPage *self, TdadStatus *status, TdadJobItem *job)
{
  const TdadNode *feature = tdad_graph_get_feature (status->project->graph, job->key);
  g_autofree char *standing
      = g_strjoin (" · ", job->standing, *job->effort ? job->effort : NULL, NULL);
  gboolean is_other = g_set_object (&self->job, job);

  if (!self->root)
    self->root = g_strdup (status->project->root);
  tdad_look_show_condition (self->badge, job->condition);
  tdad_look_set_text (self->title, job->title);
  tdad_look_set_text (self->standing, standing);
  offer (self->review_button, feature && job->condition == TDAD_CONDITION_NEEDS_YOU, "view.go",
         g_variant_new ("(ss)", "review", job->key));
  offer (self->canvas_button, feature != NULL, "project.show-feature",
         g_variant_new_string (job->key));
  offer (self->skip_button, job->stage == TDAD_JOB_STAGE_QUEUED, "agents.stop",
         g_variant_new_string (job->key));
  offer (self->resume_button, job->is_skipped, "agents.resume", g_variant_new_string (job->key));

  gtk_widget_set_visible (self->story_side, feature != NULL);
  if (feature)
    tdad_story_view_show (self->story, status, feature);
  if (is_other || (job->log_file && !self->last_log)) {
    g_free (self->last_log);
    self->last_log = g_strdup (job->log_file);
    show_log (self, job->log_file, _("Its last agent’s log"));
    adw_leaflet_set_visible_child (self->leaflet, feature ? self->story_side : self->log_side);
  }
}

static void
tdad_job_page_finalize (GObject *object)
{
  TdadJobPage *self = TDAD_JOB_PAGE (object);

  g_clear_object (&self->job);
  g_free (self->root);
  g_free (self->last_log);
  G_OBJECT_CLASS (tdad_job_page_parent_class)->finalize (object);
}

static void
tdad_job_page_class_init (TdadJobPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_job_page_finalize;
  g_type_ensure (TDAD_TYPE_STORY_VIEW);
  g_type_ensure (TDAD_TYPE_TERMINAL_PANE);
  gtk_widget_class_install_action (widget_class, "project.open-log", "(ss)", open_log);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("job-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, title);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, standing);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, review_button);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, skip_button);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, resume_button);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, canvas_button);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, leaflet);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, story_side);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, story);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, log_side);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, back_button);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, log_title);
  gtk_widget_class_bind_template_child (widget_class, TdadJobPage, pane);
  gtk_widget_class_bind_template_callback (widget_class, go_back);
}

static void
tdad_job_page_init (TdadJobPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_terminal_pane_set_name (self->pane, _("Log"));
  g_object_bind_property (self->leaflet, "folded", self->back_button, "visible",
                          G_BINDING_SYNC_CREATE);
}
