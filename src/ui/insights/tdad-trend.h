#pragma once
#include <glib.h>
#include <json-glib/json-glib.h>

#define TDAD_MAX_SERIES 3
#define TDAD_MAX_ADDENDS 3

/* One layer of a chart over time. All of it is static. */
typedef struct {
  const char *label;                  /* not yet translated; NULL ends the series */
  const char *color;                  /* its name in the style sheet */
  const char *member;                 /* of a period */
  const char *plus[TDAD_MAX_ADDENDS]; /* these may be NULL */
  const char *minus;
} TdadSeries;

/* A report's periods, seen as stacked series. */
typedef struct {
  TdadSeries series[TDAD_MAX_SERIES + 1];
  gboolean is_level; /* how things stood, which is an area; else what happened, in columns */
} TdadTrendKind;

typedef struct {
  const TdadTrendKind *kind;
  JsonArray *periods;
  gint64 period_seconds;
} TdadTrend;

guint tdad_trend_count_series (const TdadTrend *self);
double tdad_trend_get_value (const TdadTrend *self, guint period, guint series);

/* The first @n_series stacked. */
double tdad_trend_get_height (const TdadTrend *self, guint period, guint n_series);

/* When a period began: in full, or as short as an axis needs. */
char *tdad_trend_dup_time (const TdadTrend *self, guint period, gboolean is_short);

/* `Passed 12` */
char *tdad_trend_dup_value (const TdadTrend *self, guint period, guint series);

/* `3 Mar, 14:00: Passed 12, Failed 1` */
char *tdad_trend_describe (const TdadTrend *self, guint period);
