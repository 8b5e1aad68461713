#include "ui/story/tdad-story-row.h"
#include "base/tdad-text.h"
#include "status/tdad-node-wording.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define TDAD_TYPE_STORY_ROW (tdad_story_row_get_type ())
G_DECLARE_FINAL_TYPE (TdadStoryRow, tdad_story_row, TDAD, STORY_ROW, GtkBox)

struct _TdadStoryRow {
  GtkBox parent_instance;
  GtkImage *badge;
  GtkLabel *title;
  GtkLabel *facts;
  GtkLabel *quote;
  GtkLabel *detail;
  GtkLabel *files;
  GtkWidget *log_button;
};

G_DEFINE_FINAL_TYPE (TdadStoryRow, tdad_story_row, GTK_TYPE_BOX)

static const char *
get_icon (const TdadStoryEntry *entry)
{
  static const char *const icons[] = {
    [TDAD_STORY_STEP] = "document-edit-symbolic",
    [TDAD_STORY_RUN] = "media-playback-start-symbolic",
    [TDAD_STORY_NOTE] = "document-edit-symbolic",
    [TDAD_STORY_PUT_BACK] = "edit-undo-symbolic",
    [TDAD_STORY_ANSWER] = "avatar-default-symbolic",
    [TDAD_STORY_COMMIT] = "tdad-commit-symbolic",
  };

  if (entry->kind == TDAD_STORY_QUESTION)
    return tdad_look_get_condition_icon (TDAD_CONDITION_NEEDS_YOU);
  if (entry->kind == TDAD_STORY_RUN && entry->tone != TDAD_TONE_GREY)
    return tdad_look_get_condition_icon (entry->tone == TDAD_TONE_GREEN ? TDAD_CONDITION_GREEN
                                                                        : TDAD_CONDITION_RED);
  return icons[entry->kind];
}

static char *
dup_facts (const TdadStoryEntry *entry)
{
  g_autofree char *facts = tdad_story_entry_dup_facts (entry);
  g_autoptr (GDateTime) at = entry->at ? g_date_time_new_from_unix_local (entry->at) : NULL;
  g_autofree char *time = at ? g_date_time_format (at, "%R") : NULL;

  return time ? g_strjoin (" · ", time, *facts ? facts : NULL, NULL) : g_steal_pointer (&facts);
}

static void
offer_log (TdadStoryRow *self, const TdadStoryEntry *entry, const char *feature_title)
{
  g_autofree char *title = g_strdup_printf ("%s · %s", feature_title, entry->title);
  g_autofree char *name = g_strdup_printf (_("Open Log: %s"), entry->title);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->log_button), "(ss)", entry->log_file,
                                    title);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->log_button), "project.open-log");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->log_button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
  gtk_widget_set_visible (self->log_button, TRUE);
}

GtkWidget *
tdad_story_row_new (const TdadStoryEntry *entry, const char *feature_title)
{
  TdadStoryRow *self = g_object_new (TDAD_TYPE_STORY_ROW, NULL);
  g_autofree char *facts = dup_facts (entry);
  g_autofree char *detail = entry->detail ? tdad_feedback_dup_sentence (entry->detail) : NULL;
  g_autofree char *files = tdad_text_list_strings ((const char *const *)entry->files);

  gtk_image_set_from_icon_name (self->badge, get_icon (entry));
  tdad_look_set_tone (GTK_WIDGET (self->badge), entry->tone);
  tdad_look_set_class (GTK_WIDGET (self->title), "heading", entry->kind != TDAD_STORY_RUN);
  gtk_label_set_text (self->title, entry->title);
  tdad_look_show_text (self->facts, facts);
  tdad_look_show_text (self->quote, entry->quote);
  tdad_look_show_text (self->detail, detail);
  tdad_look_show_text (self->files, entry->files[0] ? files : NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  entry->title, -1);
  /* An entry about restored files has the same log as the step above it. */
  if (entry->log_file && entry->kind != TDAD_STORY_PUT_BACK)
    offer_log (self, entry, feature_title);
  return GTK_WIDGET (self);
}

static void
tdad_story_row_class_init (TdadStoryRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("story-row"));
  gtk_widget_class_bind_template_child (widget_class, TdadStoryRow, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadStoryRow, title);
  gtk_widget_class_bind_template_child (widget_class, TdadStoryRow, facts);
  gtk_widget_class_bind_template_child (widget_class, TdadStoryRow, quote);
  gtk_widget_class_bind_template_child (widget_class, TdadStoryRow, detail);
  gtk_widget_class_bind_template_child (widget_class, TdadStoryRow, files);
  gtk_widget_class_bind_template_child (widget_class, TdadStoryRow, log_button);
}

static void
tdad_story_row_init (TdadStoryRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
