#include "prompt/tdad-test-numbers.h"

#include "base/tdad-file.h"
#include "base/tdad-folders.h"
#include "base/tdad-json.h"
#include "base/tdad-lock.h"
#include "project/tdad-feature-files.h"

#include <stdlib.h>
#include <string.h>

/* By feature key: {ui, api, count} */
#define RESERVATIONS_FILE TDAD_STATE_FOLDER "/test-numbers.json"
#define LOCK_FILE TDAD_STATE_FOLDER "/test-numbers.lock"

/* A longer number is something else, and would overflow. */
#define MAX_DIGITS 9

typedef struct {
  TdadTestNumbers first;
  guint count;
} Reservation;

static void
raise_past (guint *next, const char *text, const char *prefix)
{
  while ((text = strstr (text, prefix))) {
    gsize digits;

    text += strlen (prefix);
    digits = strspn (text, "0123456789");
    if (digits <= MAX_DIGITS && text[digits] == ']')
      *next = MAX (*next, (guint)strtoul (text, NULL, 10) + 1);
  }
}

static void
raise_past_tests (TdadTestNumbers *next, const TdadProject *project, const TdadNode *feature)
{
  g_autofree char *text
      = feature != NULL ? tdad_feature_read_real (project, feature, TDAD_FILE_TEST, NULL) : NULL;

  if (text != NULL) {
    raise_past (&next->ui, text, "[UI-");
    raise_past (&next->api, text, "[API-");
  }
}

TdadTestNumbers
tdad_test_numbers_find_next (const TdadProject *project)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  TdadTestNumbers next = { 1, 1 };

  tdad_node_collect_features (project->graph->root, features);
  for (guint i = 0; i < features->len; i++)
    raise_past_tests (&next, project, features->pdata[i]);
  return next;
}

static Reservation
get_reservation (JsonObject *all, const char *key)
{
  JsonObject *entry = tdad_json_get_object (all, key);

  return (Reservation){ { tdad_json_get_count (entry, "ui"), tdad_json_get_count (entry, "api") },
                        tdad_json_get_count (entry, "count") };
}

/* Once the feature's tests are written, the numbers that they did not use are free again. */
static gboolean
is_used (const TdadProject *project, const char *key, Reservation reservation)
{
  TdadTestNumbers next = { 0, 0 };

  raise_past_tests (&next, project, tdad_graph_get_feature (project->graph, key));
  return next.ui > reservation.first.ui || next.api > reservation.first.api;
}

static TdadTestNumbers
find_unreserved (const TdadProject *project, JsonObject *all, const char *own_key)
{
  TdadTestNumbers next = tdad_test_numbers_find_next (project);
  g_autoptr (GList) keys = json_object_get_members (all);

  for (GList *key = keys; key != NULL; key = key->next) {
    Reservation other = get_reservation (all, key->data);

    if (!g_str_equal (key->data, own_key) && !is_used (project, key->data, other)) {
      next.ui = MAX (next.ui, other.first.ui + other.count);
      next.api = MAX (next.api, other.first.api + other.count);
    }
  }
  return next;
}

/* No test depends on its number, so a reservation that cannot be stored fails no prompt. */
TdadTestNumbers
tdad_test_numbers_reserve (const char *home, const TdadProject *project, const TdadNode *feature,
                           guint count)
{
  g_autoptr (TdadLock) lock = tdad_lock_take (home, LOCK_FILE, NULL);
  g_autoptr (JsonObject) stored = tdad_json_read (home, RESERVATIONS_FILE, NULL);
  g_autoptr (JsonObject) all = stored != NULL ? json_object_ref (stored) : json_object_new ();
  TdadTestNumbers next = find_unreserved (project, all, feature->key);
  JsonObject *entry = json_object_new ();

  json_object_set_int_member (entry, "ui", next.ui);
  json_object_set_int_member (entry, "api", next.api);
  json_object_set_int_member (entry, "count", count);
  json_object_set_object_member (all, feature->key, entry);

  g_autofree char *text = tdad_json_format (all);
  tdad_file_write_text (home, RESERVATIONS_FILE, text, NULL);
  return next;
}
