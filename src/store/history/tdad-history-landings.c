#include "store/history/tdad-history-landings.h"

#include "base/tdad-json.h"
#include "base/tdad-reason.h"
#include "store/history/tdad-history-schema.h"
#include "store/tdad-notes.h"

#define MAX_LANDINGS "200"

static const char landings_query[]
    = "SELECT at / 1000, key, commit_id, text, notes,"
      " EXISTS (SELECT 1 FROM events AS later WHERE later.feature = events.feature"
      "  AND later.kind = 'reverted' AND later.id > events.id) FROM events"
      " JOIN live USING (feature) LEFT JOIN landings ON event = events.id"
      " WHERE kind = 'landed' ORDER BY events.id DESC LIMIT " MAX_LANDINGS;

void
tdad_history_describe_landing (const char *home, const char *key, const GPtrArray *notes)
{
  g_autofree char *stored_notes = tdad_notes_format (notes);
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);

  tdad_database_run (db,
                     "INSERT OR IGNORE INTO landings SELECT id, ? FROM events"
                     " WHERE kind = 'landed' AND feature = " FEATURE_NAMED
                     " ORDER BY id DESC LIMIT 1",
                     "ss", stored_notes, key);
  tdad_database_close (db, NULL);
}

static void
read_row (TdadDatabase *db, JsonObject *landing)
{
  g_auto (GStrv) flags = tdad_reason_word_each (tdad_database_get_text (db, 3));
  g_autoptr (GPtrArray) notes = tdad_notes_parse (tdad_database_get_text (db, 4));

  json_object_set_int_member (landing, "at", tdad_database_get_int (db, 0));
  json_object_set_string_member (landing, "feature", tdad_database_get_text (db, 1));
  json_object_set_string_member (landing, "commit", tdad_database_get_text (db, 2));
  json_object_set_boolean_member (landing, "reverted", tdad_database_get_int (db, 5) != 0);
  tdad_notes_write (notes, landing);
  tdad_json_set_strings (landing, "flags", (const char *const *)flags);
}

JsonArray *
tdad_history_read_landings (const char *home, GPtrArray *features, GError **error)
{
  g_autoptr (JsonArray) landings = json_array_new ();
  TdadDatabase *db = tdad_history_open_for (home, features);

  tdad_database_run (db, landings_query, "");
  while (tdad_database_next (db))
    read_row (db, tdad_json_append_object (landings));
  return tdad_database_close (db, error) ? g_steal_pointer (&landings) : NULL;
}
