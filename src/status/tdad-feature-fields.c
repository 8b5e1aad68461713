#include "status/tdad-feature-fields.h"

#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include "status/report/tdad-report-wording.h"
#include "status/tdad-node-wording.h"
#include "status/tdad-readiness.h"
#include <glib/gi18n.h>

#define LONGEST_TEXT 300
#define DIGITS "0123456789"

typedef struct {
  const TdadNode *feature;
  double number;
  const char *text; /* NULL unless that is what it is sorted by */
} SortKey;

static const TdadNodeStatus *
get_status (const TdadFeatureFacts *facts, const TdadNode *node)
{
  return tdad_status_get (tdad_feature_index_get_status (facts->index), node);
}

static TdadEffort
get_effort (const TdadFeatureFacts *facts, const TdadNode *feature)
{
  const TdadEffort *effort
      = facts->efforts != NULL ? g_hash_table_lookup (facts->efforts, feature->key) : NULL;

  return effort != NULL ? *effort : (TdadEffort){ 0 };
}

static guint
count_flags (const TdadNodeStatus *status)
{
  return (status->flags != NULL ? g_strv_length (status->flags) : 0) + (status->n_regressions > 0)
         + (status->n_flaky > 0);
}

static char *
dup_flags (const TdadNodeStatus *status)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (status->n_regressions > 0)
    g_strv_builder_add (builder, tdad_trait_get_label (TDAD_TRAIT_REGRESSED));
  if (status->n_flaky > 0)
    g_strv_builder_add (builder, tdad_trait_get_label (TDAD_TRAIT_FLAKY));
  if (status->flags != NULL)
    g_strv_builder_addv (builder, (const char **)status->flags);

  g_auto (GStrv) flags = g_strv_builder_end (builder);
  g_autofree char *joined = g_strjoinv (" · ", flags);
  g_autofree char *line = tdad_text_to_line (joined, LONGEST_TEXT);
  return tdad_wording_dup_capitalized (line);
}

static const char *
describe_decision (const TdadNodeStatus *status)
{
  switch (status->decision) {
  case TDAD_DECISION_SPEC:
    return _("Your review of its spec");
  case TDAD_DECISION_DIFF:
    return _("Your review of its change");
  case TDAD_DECISION_REFACTOR:
    return _("Your review of a refactor");
  case TDAD_DECISION_DISPUTE:
    return _("Your answer about a test");
  case TDAD_DECISION_STUCK:
  case TDAD_DECISION_FAULT:
  case TDAD_DECISION_FLAKY:
    return _("Your help");
  default:
    return status->is_answered ? _("Auto-Pilot") : _("Your answer");
  }
}

/* What the feature waits for, apart from prerequisites. NULL if there is nothing. */
static const char *
describe_wait (const TdadNodeStatus *status)
{
  switch (status->condition) {
  case TDAD_CONDITION_NEEDS_YOU:
    return describe_decision (status);
  case TDAD_CONDITION_STAGED:
    return _("The full run");
  case TDAD_CONDITION_IN_REVIEW:
    return _("Its pull request");
  case TDAD_CONDITION_UNFINISHED:
    return _("Auto-Pilot");
  default:
    return status->activity == TDAD_ACTIVITY_WAITING ? _("A usage limit to end") : NULL;
  }
}

/* A feature that is built, or being built, waits for no other. */
static GPtrArray *
list_awaited (const TdadFeatureFacts *facts, const TdadNode *feature)
{
  TdadCondition condition = get_status (facts, feature)->condition;

  if (condition != TDAD_CONDITION_PENDING && condition != TDAD_CONDITION_QUEUED
      && condition != TDAD_CONDITION_BLOCKED)
    return g_ptr_array_new ();
  return tdad_status_list_awaited (tdad_feature_index_get_status (facts->index), feature);
}

static char *
dup_wait (const TdadFeatureFacts *facts, const TdadNode *feature)
{
  const char *other = describe_wait (get_status (facts, feature));
  g_autoptr (GPtrArray) awaited = list_awaited (facts, feature);
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < awaited->len; i++)
    g_ptr_array_add (titles, tdad_wording_dup_title (awaited->pdata[i]));
  return other != NULL ? g_strdup (other) : tdad_text_list (titles);
}

static char *
dup_time (gint64 time)
{
  g_autoptr (GDateTime) then = g_date_time_new_from_unix_local (time);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  if (then == NULL)
    return g_strdup ("");
  if (g_date_time_get_year (then) != g_date_time_get_year (now))
    /* Translators: a day of another year, for g_date_time_format(). */
    return g_date_time_format (then, _("%-d %b %Y"));
  /* Translators: a moment of this year, for g_date_time_format(). */
  return g_date_time_format (then, _("%-d %b, %H:%M"));
}

gboolean
tdad_feature_field_is_set (TdadFeatureField field, const TdadFeatureFacts *facts,
                           const TdadNode *feature)
{
  const TdadNodeStatus *status = get_status (facts, feature);
  g_autoptr (GPtrArray) awaited = field == TDAD_FIELD_WAIT ? list_awaited (facts, feature) : NULL;

  switch (field) {
  case TDAD_FIELD_FOLDER:
    return feature->parent->parent != NULL;
  case TDAD_FIELD_TESTS:
    return status->n_tests > 0;
  case TDAD_FIELD_WAIT:
    return awaited->len > 0 || describe_wait (status) != NULL;
  case TDAD_FIELD_FLAGS:
    return count_flags (status) > 0;
  case TDAD_FIELD_CHANGED:
    return get_effort (facts, feature).changed_at > 0;
  case TDAD_FIELD_COST:
    return get_effort (facts, feature).cost_usd > 0;
  default:
    return TRUE;
  }
}

static char *
dup_folder (const TdadNode *feature)
{
  GString *path = g_string_new (NULL);

  for (const TdadNode *above = feature->parent; above->parent != NULL; above = above->parent) {
    g_autofree char *title = tdad_wording_dup_title (above);

    if (path->len > 0)
      g_string_prepend (path, " › ");
    g_string_prepend (path, title);
  }
  return g_string_free (path, FALSE);
}

char *
tdad_feature_field_dup_text (TdadFeatureField field, const TdadFeatureFacts *facts,
                             const TdadNode *feature)
{
  const TdadNodeStatus *status = get_status (facts, feature);

  if (!tdad_feature_field_is_set (field, facts, feature))
    return g_strdup ("");
  switch (field) {
  case TDAD_FIELD_STATE:
    return tdad_wording_dup_word (status);
  case TDAD_FIELD_FOLDER:
    return dup_folder (feature);
  case TDAD_FIELD_TESTS:
    return g_strdup_printf (_("%u of %u"), status->n_passed, status->n_tests);
  case TDAD_FIELD_WAIT:
    return dup_wait (facts, feature);
  case TDAD_FIELD_FLAGS:
    return dup_flags (status);
  case TDAD_FIELD_CHANGED:
    return dup_time (get_effort (facts, feature).changed_at);
  case TDAD_FIELD_COST:
    return tdad_wording_dup_cost (get_effort (facts, feature).cost_usd);
  default:
    return tdad_wording_dup_title (feature);
  }
}

/* Sorting */

static double
get_sort_number (TdadFeatureField field, const TdadFeatureFacts *facts, const TdadNode *feature,
                 guint place)
{
  const TdadNodeStatus *status = get_status (facts, feature);

  switch (field) {
  case TDAD_FIELD_STATE:
    return 2 * status->condition
           + !(tdad_feature_index_get_traits (facts->index, feature) & TDAD_TRAIT_READY);
  case TDAD_FIELD_FOLDER:
    return feature->parent->index;
  case TDAD_FIELD_TESTS:
    return -((double)(status->n_tests - status->n_passed) * G_MAXUINT + status->n_tests);
  case TDAD_FIELD_WAIT:
    return place;
  case TDAD_FIELD_FLAGS:
    return -(double)count_flags (status);
  case TDAD_FIELD_CHANGED:
    return -(double)get_effort (facts, feature).changed_at;
  case TDAD_FIELD_COST:
    return -get_effort (facts, feature).cost_usd;
  default:
    return 0;
  }
}

/* `Step 9` comes before `Step 10`. */
static int
compare_titles (const char *a, const char *b)
{
  for (; *a != '\0' || *b != '\0'; a++, b++) {
    if (g_ascii_isdigit (*a) && g_ascii_isdigit (*b) && strspn (a, DIGITS) != strspn (b, DIGITS))
      return strspn (a, DIGITS) < strspn (b, DIGITS) ? -1 : 1;
    if (*a != *b)
      return (guchar)*a - (guchar)*b;
  }
  return 0;
}

static int
compare_keys (gconstpointer first, gconstpointer second, gpointer is_reversed)
{
  const SortKey *a = is_reversed ? second : first, *b = is_reversed ? first : second;

  if (a->text != NULL)
    return compare_titles (a->text, b->text);
  return (a->number > b->number) - (a->number < b->number);
}

GPtrArray *
tdad_features_sort (const TdadFeatureFacts *facts, TdadFeatureField field, gboolean is_reversed)
{
  GPtrArray *features
      = tdad_graph_order (tdad_feature_index_get_status (facts->index)->project->graph);
  g_autoptr (GArray) keys = g_array_sized_new (FALSE, FALSE, sizeof (SortKey), features->len);

  for (guint i = 0; i < features->len; i++) {
    const TdadNode *feature = features->pdata[i];
    SortKey key = { feature, get_sort_number (field, facts, feature, i),
                    field == TDAD_FIELD_TITLE ? tdad_feature_index_get_title (facts->index, feature)
                                              : NULL };

    g_array_append_val (keys, key);
  }
  g_array_sort_with_data (keys, compare_keys, GINT_TO_POINTER (is_reversed));
  for (guint i = 0; i < features->len; i++)
    features->pdata[i] = (gpointer)g_array_index (keys, SortKey, i).feature;
  return features;
}
