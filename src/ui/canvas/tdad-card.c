#include "ui/canvas/tdad-card.h"
#include "base/tdad-text.h"
#include "graph/tdad-lookup.h"
#include "ui/editing/tdad-search.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-direction.h"
#include "ui/tdad-look.h"
#include "ui/tdad-meter.h"
#include <glib/gi18n.h>

struct _TdadCard {
  GtkWidget parent_instance;
  GtkWidget *content;
  GtkWidget *folder_icon;
  GtkLabel *title;
  GtkLabel *state;
  GtkLabel *counts;
  GtkImage *badge;
  GtkLabel *note;
  GtkWidget *steps;
  GtkWidget *spec_step;
  GtkWidget *tests_step;
  GtkWidget *code_step;
  TdadMeter *meter;
  GtkSpinner *spinner;
  GtkLabel *activity;
  GtkWidget *handle;
  char *target;
  TdadMarks marks;
};

G_DEFINE_FINAL_TYPE (TdadCard, tdad_card, GTK_TYPE_WIDGET)

static void
show_step (GtkWidget *step, gboolean is_done, gboolean is_current)
{
  tdad_look_set_class (step, "done", is_done && !is_current);
  tdad_look_set_class (step, "current", is_current);
}

static void
show_progress (TdadCard *self, const TdadNodeStatus *status)
{
  gboolean is_folder = status->node->kind == TDAD_NODE_FOLDER;
  TdadActivity activity = status->activity;

  gtk_widget_set_visible (GTK_WIDGET (self->meter), is_folder);
  gtk_widget_set_visible (self->steps, !is_folder);
  tdad_meter_show (self->meter, status);
  show_step (self->spec_step, status->has_spec, activity == TDAD_ACTIVITY_SPEC);
  show_step (self->tests_step, status->has_tests, activity == TDAD_ACTIVITY_TESTS);
  show_step (self->code_step, status->state == TDAD_STATE_GREEN || activity == TDAD_ACTIVITY_STAGED,
             activity == TDAD_ACTIVITY_RUN || activity == TDAD_ACTIVITY_FIX);
}

static void
show_activity (TdadCard *self, const TdadNodeStatus *status, gboolean is_ready)
{
  g_autofree char *activity = tdad_wording_dup_activity (status);
  const char *mark = *activity ? "" : tdad_wording_get_mark (status);
  gboolean shows_ready = is_ready && !*activity && !*mark;
  /* Translators: a feature that can be built next */
  const char *text = shows_ready ? _("Ready") : *mark ? mark : activity;
  gboolean is_busy = tdad_activity_is_busy (status->activity);

  tdad_look_set_text (self->activity, text);
  gtk_widget_set_visible (GTK_WIDGET (self->activity), *text != '\0');
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), is_busy);
  gtk_spinner_set_spinning (self->spinner, is_busy);
  tdad_look_set_class (GTK_WIDGET (self), "ready", shows_ready);
  tdad_look_set_class (GTK_WIDGET (self), "regressed", *mark && status->n_regressions > 0);
  tdad_look_set_class (GTK_WIDGET (self), "flaky", *mark && status->n_regressions == 0);
  tdad_look_set_class (GTK_WIDGET (self), "busy", is_busy);
  tdad_look_set_class (GTK_WIDGET (self), "needs-you", status->activity == TDAD_ACTIVITY_NEEDS_YOU);
}

static char *
dup_whereabouts (const TdadNode *node)
{
  g_autofree char *path = tdad_search_dup_path (node);

  return g_strdup_printf (_("In %s"), path);
}

/* Edges are only drawn, so a screen reader learns of them here. */
static char *
dup_details (const TdadNodeStatus *status, const char *whereabouts, gboolean is_ready)
{
  g_autofree char *own = tdad_wording_dup_details (status);
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  GString *text = g_string_new (whereabouts);

  g_string_append_printf (text, "%s%s", whereabouts ? "; " : "", own);
  if (is_ready)
    g_string_append_printf (text, "; %s", _("Ready to build"));
  for (guint i = 0; i < status->node->prerequisites->len; i++)
    g_ptr_array_add (titles, tdad_wording_dup_title (status->node->prerequisites->pdata[i]));
  if (titles->len > 0) {
    g_autofree char *list = tdad_text_list (titles);

    g_string_append (text, "; ");
    g_string_append_printf (text, _("Needs %s"), list);
  }
  return g_string_free (text, FALSE);
}

void
tdad_card_show (TdadCard *self, const TdadNodeStatus *status, gboolean is_ghost, gboolean is_ready)
{
  gboolean is_folder = status->node->kind == TDAD_NODE_FOLDER;
  const char *state = tdad_state_get_label (status->state);
  g_autofree char *title = tdad_wording_dup_title (status->node);
  g_autofree char *counts = tdad_wording_dup_counts (status);
  g_autofree char *note
      = is_ghost ? dup_whereabouts (status->node) : tdad_wording_dup_note (status);
  g_autofree char *name = g_strdup_printf ("%s, %s", title, state);
  g_autofree char *details = dup_details (status, is_ghost ? note : NULL, is_ready);
  g_autofree char *handle_name = g_strdup_printf (_("Connect from %s"), title);

  g_free (self->target);
  self->target = tdad_node_dup_target (status->node);
  tdad_look_set_class (GTK_WIDGET (self), "ghost", is_ghost);
  tdad_look_set_class (GTK_WIDGET (self), "folder", is_folder);
  tdad_look_set_state (GTK_WIDGET (self), status->state);
  tdad_look_show_badge (self->badge, status->state);
  gtk_widget_set_visible (self->folder_icon, is_folder);
  tdad_look_set_text (self->title, title);
  tdad_look_set_text (self->state, state);
  tdad_look_show_text (self->counts, counts);
  tdad_look_set_text (self->note, note);
  show_progress (self, status);
  show_activity (self, status, is_ready);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->handle), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  handle_name, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, details, -1);
}

TdadMarks
tdad_card_get_marks (TdadCard *self)
{
  return self->marks;
}

void
tdad_card_set_marks (TdadCard *self, TdadMarks marks)
{
  gboolean is_selected = (marks & TDAD_MARK_SELECTED) != 0;

  if (marks == self->marks)
    return;
  self->marks = marks;
  tdad_look_set_class (GTK_WIDGET (self), "lifted", marks & TDAD_MARK_LIFTED);
  tdad_look_set_class (GTK_WIDGET (self), "target", marks & TDAD_MARK_TARGET);
  tdad_look_set_class (GTK_WIDGET (self), "refused", marks & TDAD_MARK_REFUSED);
  if (is_selected)
    gtk_widget_set_state_flags (GTK_WIDGET (self), GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (GTK_WIDGET (self), GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_SELECTED, is_selected,
                               -1);
}

/* Only a screen reader gets here: the canvas takes the pointer's events. */
static void
on_handle_clicked (TdadCard *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "graph.connect-from", "s", self->target);
}

static void
tdad_card_dispose (GObject *object)
{
  g_clear_pointer (&TDAD_CARD (object)->target, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (object), TDAD_TYPE_CARD);
  G_OBJECT_CLASS (tdad_card_parent_class)->dispose (object);
}

static void
tdad_card_class_init (TdadCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_card_dispose;
  g_type_ensure (TDAD_TYPE_METER);
  gtk_widget_class_set_css_name (widget_class, "tdad-card");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("card"));
  gtk_widget_class_bind_template_child (widget_class, TdadCard, content);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, folder_icon);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, title);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, state);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, counts);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, note);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, steps);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, spec_step);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, tests_step);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, code_step);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, meter);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, spinner);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, activity);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, handle);
  gtk_widget_class_bind_template_callback (widget_class, on_handle_clicked);
}

static void
tdad_card_init (TdadCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  /* Arrows leave a card on its right. */
  tdad_keep_left_to_right (self->handle);
}

TdadCard *
tdad_card_new (void)
{
  return g_object_new (TDAD_TYPE_CARD, NULL);
}
