#include "runner/tdad-canary.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "stack/tdad-file-role.h"
#include <glib/gi18n.h>

#define EVENTS_FILE "canary.jsonl"
/* Helpers and set-up files that projects keep among their source. They are the app to every other
 * rule, so new code in them is still flagged. */
#define HELPER                                                                                     \
  "(?i)(^|/)(testing|test[-_.]?(utils?|helpers?|support|setup)|setup[-_.]?(jest|vitest|mocha)"     \
  "|mocha[-_.]?setup|(custom[-_]?)?matchers)(/|\\.[^/]*$)"

static char *
dup_place (JsonObject *frame)
{
  return g_strdup_printf ("%s:%.0f", tdad_json_get_text (frame, "file"),
                          tdad_json_get_number (frame, "line", 1));
}

/* Innermost first. */
static JsonObject *
find_app_frame (JsonArray *frames)
{
  for (guint i = 0; i < tdad_json_length (frames); i++) {
    const char *file = tdad_json_get_text (tdad_json_object_at (frames, i), "file");

    if (!tdad_path_is_test_side (file) && !tdad_path_is_runner_config (file)
        && !g_regex_match_simple (HELPER, file, G_REGEX_RAW, 0))
      return tdad_json_object_at (frames, i);
  }
  return NULL;
}

/* Takes @problem. */
static TdadResult *
end_run (TdadRunEnd end, char *problem)
{
  g_autofree char *owned = problem;

  return tdad_result_new_ended (end, owned, NULL);
}

static TdadResult *
blame_app (const char *name, JsonObject *frame)
{
  g_autofree char *place = frame != NULL ? dup_place (frame) : NULL;

  return end_run (
      TDAD_RUN_UNSOUND,
      place != NULL
          ? g_strdup_printf (_("the app replaces %s at %s, so passing tests prove nothing"), name,
                             place)
          : g_strdup_printf (
                _("%s was replaced while the tests ran, so passing tests prove nothing"), name));
}

/* @place is where the tests' own files have replaced it, or NULL. */
static TdadResult *
explain_death (const char *name, const char *place)
{
  if (place != NULL)
    return end_run (TDAD_RUN_TESTS_BROKEN,
                    g_strdup_printf (_("the tests replace %s at %s with one that does not fail"),
                                     name, place));
  return end_run (
      TDAD_RUN_UNSOUND,
      g_strdup_printf (_("%s no longer fails once the app has loaded, so passing tests "
                         "prove nothing"),
                       name));
}

TdadResult *
tdad_canary_judge (const char *events)
{
  g_auto (GStrv) lines = g_strsplit (events != NULL ? events : "", "\n", -1);
  /* Name → where the tests replaced it */
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *dead = NULL;

  for (char **line = lines; *line != NULL; line++) {
    g_autoptr (JsonObject) event = tdad_json_parse (*line, NULL);
    const char *name = tdad_json_get_text (event, "name");
    JsonArray *frames = tdad_json_get_array (event, "frames");
    JsonObject *app_frame = find_app_frame (frames);

    if (dead == NULL && g_str_equal (tdad_json_get_text (event, "event"), "dead"))
      dead = g_strdup (name);
    if (!g_str_equal (tdad_json_get_text (event, "event"), "replaced"))
      continue;
    if (app_frame != NULL || tdad_json_length (frames) == 0)
      return blame_app (name, app_frame);
    g_hash_table_insert (places, g_strdup (name), dup_place (tdad_json_object_at (frames, 0)));
  }
  return dead != NULL ? explain_death (dead, g_hash_table_lookup (places, dead)) : NULL;
}

TdadResult *
tdad_canary_read (const char *root, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, EVENTS_FILE, NULL);
  g_autofree char *events = tdad_file_read_text (root, path, NULL);

  return tdad_canary_judge (events);
}
