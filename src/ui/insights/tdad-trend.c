#include "ui/insights/tdad-trend.h"
#include "base/tdad-json.h"
#include <glib/gi18n.h>

#define MINUTE 60
#define DAY ((gint64)24 * 60 * MINUTE)

static double
get_member (const TdadTrend *self, guint period, const char *name)
{
  return name ? tdad_json_get_number (tdad_json_object_at (self->periods, period), name, 0) : 0;
}

guint
tdad_trend_count_series (const TdadTrend *self)
{
  guint count = 0;

  while (self->kind->series[count].label)
    count++;
  return count;
}

double
tdad_trend_get_value (const TdadTrend *self, guint period, guint series)
{
  const TdadSeries *each = &self->kind->series[series];
  double value = get_member (self, period, each->member) - get_member (self, period, each->minus);

  for (guint i = 0; i < TDAD_MAX_ADDENDS; i++)
    value += get_member (self, period, each->plus[i]);
  return value;
}

double
tdad_trend_get_height (const TdadTrend *self, guint period, guint n_series)
{
  double height = 0;

  for (guint i = 0; i < n_series; i++)
    height += tdad_trend_get_value (self, period, i);
  return height;
}

static const char *
choose_format (const TdadTrend *self, gboolean is_short)
{
  double span
      = get_member (self, tdad_json_length (self->periods) - 1, "at") - get_member (self, 0, "at");

  if (self->period_seconds >= DAY || (is_short && span >= 4 * DAY))
    /* Translators: this and the next few are for g_date_time_format(). */
    /* xgettext:no-c-format */
    return is_short ? _("%-d %b") : _("%-d %b %Y");
  if (is_short && span >= DAY)
    return _("%a %H:%M");
  if (self->period_seconds < MINUTE)
    return is_short ? _("%H:%M:%S") : _("%-d %b, %H:%M:%S");
  return is_short ? _("%H:%M") : _("%-d %b, %H:%M");
}

char *
tdad_trend_dup_time (const TdadTrend *self, guint period, gboolean is_short)
{
  g_autoptr (GDateTime) at
      = g_date_time_new_from_unix_local ((gint64)get_member (self, period, "at"));

  return at ? g_date_time_format (at, choose_format (self, is_short)) : g_strdup ("");
}

char *
tdad_trend_dup_value (const TdadTrend *self, guint period, guint series)
{
  return g_strdup_printf ("%s %'.0f", _ (self->kind->series[series].label),
                          tdad_trend_get_value (self, period, series));
}

char *
tdad_trend_describe (const TdadTrend *self, guint period)
{
  g_autofree char *time = tdad_trend_dup_time (self, period, FALSE);
  GString *text = g_string_new (time);

  for (guint i = 0; i < tdad_trend_count_series (self); i++) {
    g_autofree char *value = tdad_trend_dup_value (self, period, i);

    g_string_append_printf (text, "%s%s", i == 0 ? ": " : ", ", value);
  }
  return g_string_free (text, FALSE);
}
