#include "ui/tdad-look.h"
#include <math.h>

/* 11 points at 96 dpi. */
#define USUAL_TEXT_PIXELS (11 * 96 / 72.0)

static const struct {
  const char *style, *color;
} tones[TDAD_N_TONES] = {
  [TDAD_TONE_AMBER] = { "tone-amber", "tdad_amber" },
  [TDAD_TONE_RED] = { "tone-red", "tdad_red" },
  [TDAD_TONE_BLUE] = { "tone-blue", "tdad_blue" },
  [TDAD_TONE_GREY] = { "tone-grey", "tdad_grey" },
  [TDAD_TONE_GREEN] = { "tone-green", "tdad_green" },
};

static const char *const icons[TDAD_N_CONDITIONS] = {
  [TDAD_CONDITION_NEEDS_YOU] = "tdad-question-symbolic",
  [TDAD_CONDITION_RED] = "tdad-red-symbolic",
  [TDAD_CONDITION_ERROR] = "tdad-error-symbolic",
  [TDAD_CONDITION_WORKING] = "tdad-working-symbolic",
  [TDAD_CONDITION_STAGED] = "tdad-staged-symbolic",
  [TDAD_CONDITION_IN_REVIEW] = "tdad-review-symbolic",
  [TDAD_CONDITION_QUEUED] = "tdad-queued-symbolic",
  [TDAD_CONDITION_BLOCKED] = "tdad-blocked-symbolic",
  [TDAD_CONDITION_UNFINISHED] = "tdad-unfinished-symbolic",
  [TDAD_CONDITION_STALE] = "tdad-stale-symbolic",
  [TDAD_CONDITION_PENDING] = "tdad-pending-symbolic",
  [TDAD_CONDITION_GREEN] = "tdad-green-symbolic",
};

GdkRGBA
tdad_look_get_color (GtkWidget *widget, const char *name)
{
  GdkRGBA color = { 0.5F, 0.5F, 0.5F, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), name, &color);
  return color;
}

GdkRGBA
tdad_look_get_tone_color (GtkWidget *widget, TdadTone tone)
{
  return tdad_look_get_color (widget, tones[tone].color);
}

const char *
tdad_look_get_condition_icon (TdadCondition condition)
{
  return icons[condition];
}

void
tdad_look_set_tone (GtkWidget *widget, TdadTone tone)
{
  for (TdadTone each = 0; each < TDAD_N_TONES; each++)
    tdad_look_set_class (widget, tones[each].style, each == tone);
}

void
tdad_look_show_condition (GtkImage *badge, TdadCondition condition)
{
  if (g_strcmp0 (gtk_image_get_icon_name (badge), icons[condition]) != 0)
    gtk_image_set_from_icon_name (badge, icons[condition]);
  tdad_look_set_tone (GTK_WIDGET (badge), tdad_condition_get_tone (condition));
}

void
tdad_look_set_class (GtkWidget *widget, const char *name, gboolean is_set)
{
  if (is_set && !gtk_widget_has_css_class (widget, name))
    gtk_widget_add_css_class (widget, name);
  else if (!is_set && gtk_widget_has_css_class (widget, name))
    gtk_widget_remove_css_class (widget, name);
}

void
tdad_look_set_text (GtkLabel *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
}

void
tdad_look_show_text (GtkLabel *label, const char *text)
{
  tdad_look_set_text (label, text ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text && *text);
}

void
tdad_look_clear_box (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))))
    gtk_box_remove (box, child);
}

void
tdad_look_fit_scroller (GtkScrolledWindow *scroller, int width, int tallest)
{
  int height;

  gtk_widget_measure (gtk_scrolled_window_get_child (scroller), GTK_ORIENTATION_VERTICAL, width,
                      NULL, &height, NULL, NULL);
  gtk_scrolled_window_set_min_content_height (scroller, MIN (height, tallest));
  gtk_widget_set_size_request (GTK_WIDGET (scroller), width, -1);
}

double
tdad_look_get_text_scale (GtkWidget *widget)
{
  /* GTK gives this size in pixels, with the desktop's text scaling applied. */
  int size = pango_font_description_get_size (
      pango_context_get_font_description (gtk_widget_get_pango_context (widget)));

  /* In whole percent, so that the usual size gives exactly 1. */
  return MAX (round (100 * pango_units_to_double (size) / USUAL_TEXT_PIXELS) / 100, 1);
}
