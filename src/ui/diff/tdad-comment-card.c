#include "ui/diff/tdad-comment-card.h"
#include "ui/diff/tdad-diff-wording.h"
#include "ui/tdad-look.h"

struct _TdadCommentCard {
  AdwBin parent_instance;
  GtkLabel *place;
  GtkLabel *text;
  GtkWidget *tools;
  GtkActionable *edit_button;
  GtkActionable *delete_button;
  GtkWidget *form;
  GtkTextView *field;
};

G_DEFINE_FINAL_TYPE (TdadCommentCard, tdad_comment_card, ADW_TYPE_BIN)

static TdadCommentCard *
new_card (const TdadLineComment *comment, gboolean has_path)
{
  TdadCommentCard *self = g_object_new (TDAD_TYPE_COMMENT_CARD, NULL);
  g_autofree char *place = tdad_diff_describe_place (comment, has_path);

  gtk_label_set_text (self->place, place);
  return self;
}

GtkWidget *
tdad_comment_card_new (const TdadLineComment *comment, gboolean has_path, gboolean can_edit,
                       guint row)
{
  TdadCommentCard *self = new_card (comment, has_path);

  tdad_look_show_text (self->text, comment->text);
  gtk_actionable_set_action_target (self->edit_button, "u", row);
  gtk_actionable_set_action_name (self->edit_button, "lines.edit");
  gtk_actionable_set_action_target (self->delete_button, "u", row);
  gtk_actionable_set_action_name (self->delete_button, "lines.delete");
  gtk_widget_set_visible (self->tools, can_edit);
  gtk_widget_set_can_focus (GTK_WIDGET (self), FALSE);
  return GTK_WIDGET (self);
}

GtkWidget *
tdad_comment_card_new_editor (const TdadLineComment *comment)
{
  TdadCommentCard *self = new_card (comment, FALSE);

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->field),
                            comment->text ? comment->text : "", -1);
  gtk_widget_set_visible (self->form, TRUE);
  return GTK_WIDGET (self);
}

char *
tdad_comment_card_dup_text (TdadCommentCard *self)
{
  char *text = NULL;

  g_object_get (gtk_text_view_get_buffer (self->field), "text", &text, NULL);
  return text;
}

static gboolean
tdad_comment_card_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TDAD_COMMENT_CARD (widget)->field));
}

static void
tdad_comment_card_class_init (TdadCommentCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = tdad_comment_card_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("comment-card"));
  gtk_widget_class_bind_template_child (widget_class, TdadCommentCard, place);
  gtk_widget_class_bind_template_child (widget_class, TdadCommentCard, text);
  gtk_widget_class_bind_template_child (widget_class, TdadCommentCard, tools);
  gtk_widget_class_bind_template_child (widget_class, TdadCommentCard, edit_button);
  gtk_widget_class_bind_template_child (widget_class, TdadCommentCard, delete_button);
  gtk_widget_class_bind_template_child (widget_class, TdadCommentCard, form);
  gtk_widget_class_bind_template_child (widget_class, TdadCommentCard, field);
}

static void
tdad_comment_card_init (TdadCommentCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
