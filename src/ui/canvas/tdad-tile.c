#include "ui/canvas/tdad-tile.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-meter.h"
#include <glib/gi18n.h>

struct _TdadTile {
  TdadCanvasItem parent_instance;
  GtkWidget *content;
  GtkButton *toggle;
  GtkInscription *title;
  GtkLabel *chip;
  GtkLabel *counts;
  GtkLabel *word;
  TdadMeter *meter;
  GtkImage *badge;
  GtkButton *handle;
  gboolean is_folder;
  gboolean is_pending;
  gboolean can_expand;
  gboolean is_urgent;
  gboolean has_news; /* more than that it is pending */
  TdadFace fitted;
};

G_DEFINE_FINAL_TYPE (TdadTile, tdad_tile, TDAD_TYPE_CANVAS_ITEM)

static void
tdad_tile_show (TdadCanvasItem *item, TdadBoard *board, const TdadNodeStatus *status)
{
  TdadTile *self = TDAD_TILE (item);
  const TdadNode *node = status->node;
  g_autofree char *title = tdad_wording_dup_title (node);
  g_autofree char *word = tdad_wording_dup_word (status);
  g_autofree char *counts = tdad_wording_dup_counts (status);
  const char *news = word;

  self->is_folder = node->kind == TDAD_NODE_FOLDER;
  self->can_expand = tdad_board_can_expand (board, node);
  self->is_pending = status->condition == TDAD_CONDITION_PENDING;
  self->is_urgent = status->tone < TDAD_TONE_GREY;
  if (self->is_folder && !self->is_urgent)
    news = counts;
  else if (!self->is_urgent && tdad_cycles_touch (tdad_board_get_scene (board)->cycles, node))
    news = _("In a cycle");
  else if (self->is_pending)
    news = tdad_board_is_ready (board, node) ? _("Ready") : "";
  self->has_news = *news != '\0';
  self->fitted = (TdadFace){ 0 };

  gtk_inscription_set_text (self->title, title);
  tdad_look_set_text (self->word, news);
  tdad_look_show_condition (self->badge, status->condition);
  if (self->is_folder) {
    tdad_look_set_text (self->chip, word);
    tdad_look_set_tone (GTK_WIDGET (self->chip), status->tone);
    tdad_look_set_text (self->counts, counts);
    tdad_meter_show (self->meter, status);
  }
}

void
tdad_tile_fit (TdadTile *self, TdadFaceKind kind, double width, double height)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_header = kind == TDAD_FACE_HEADER, is_tag = kind == TDAD_FACE_TAG;
  gboolean has_chip = is_header && self->is_urgent && width >= 250;
  gboolean has_word
      = kind == TDAD_FACE_TILE && self->has_news && height >= (self->is_folder ? 47 : 58);

  if (kind == self->fitted.kind && width == self->fitted.rect.width
      && height == self->fitted.rect.height)
    return;
  self->fitted = (TdadFace){ kind, { 0, 0, width, height } };
  tdad_look_set_class (widget, "header", is_header);
  tdad_look_set_class (widget, "tag", is_tag);
  tdad_look_set_class (widget, "small", is_header ? height < 30 : is_tag || width < 90);
  tdad_look_set_class (widget, "large", is_header ? height >= 42 : !is_tag && width >= 118);
  gtk_widget_set_visible (GTK_WIDGET (self->toggle),
                          self->can_expand && !is_tag && (is_header || width >= 90));
  gtk_widget_set_valign (GTK_WIDGET (self->toggle), is_header ? GTK_ALIGN_CENTER : GTK_ALIGN_START);
  gtk_widget_set_visible (GTK_WIDGET (self->chip), has_chip);
  gtk_widget_set_visible (GTK_WIDGET (self->counts), is_header && width >= (has_chip ? 380 : 250));
  gtk_widget_set_visible (GTK_WIDGET (self->word), has_word);
  /* Where the state's word has no room, an icon stands in, so that colour is not the only sign. */
  gtk_widget_set_visible (GTK_WIDGET (self->badge), !has_word && !is_header && !self->is_pending);
  gtk_widget_set_visible (GTK_WIDGET (self->meter), self->is_folder && !is_tag);
  gtk_widget_set_visible (GTK_WIDGET (self->handle), !is_tag);
  gtk_inscription_set_xalign (self->title, is_tag ? 0.5F : 0);
  gtk_inscription_set_yalign (self->title,
                              kind == TDAD_FACE_TILE && (width >= 90 || height < 28) ? 0 : 0.5F);
  gtk_widget_set_has_tooltip (widget, !is_header);
}

/* The title may be cut. A tooltip's text as a property would replace the accessible description. */
static gboolean
tdad_tile_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_inscription_get_text (TDAD_TILE (widget)->title));
  return TRUE;
}

static void
tdad_tile_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TDAD_TYPE_TILE);
  G_OBJECT_CLASS (tdad_tile_parent_class)->dispose (object);
}

static void
tdad_tile_class_init (TdadTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_tile_dispose;
  TDAD_CANVAS_ITEM_CLASS (klass)->show = tdad_tile_show;
  widget_class->query_tooltip = tdad_tile_query_tooltip;
  g_type_ensure (TDAD_TYPE_METER);
  gtk_widget_class_set_css_name (widget_class, "tdad-tile");
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("tile"));
  gtk_widget_class_bind_template_child (widget_class, TdadTile, content);
  gtk_widget_class_bind_template_child (widget_class, TdadTile, toggle);
  gtk_widget_class_bind_template_child (widget_class, TdadTile, title);
  gtk_widget_class_bind_template_child (widget_class, TdadTile, chip);
  gtk_widget_class_bind_template_child (widget_class, TdadTile, counts);
  gtk_widget_class_bind_template_child (widget_class, TdadTile, word);
  gtk_widget_class_bind_template_child (widget_class, TdadTile, meter);
  gtk_widget_class_bind_template_child (widget_class, TdadTile, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadTile, handle);
}

static void
tdad_tile_init (TdadTile *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_canvas_item_set_buttons (TDAD_CANVAS_ITEM (self), self->toggle, self->handle);
}
