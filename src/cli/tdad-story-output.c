#include "cli/tdad-story-output.h"

#include "base/tdad-text.h"
#include "cli/tdad-console.h"
#include <glib/gi18n.h>

#define INDENT "         "

static void
print_entry (const TdadStoryEntry *entry, const char *time)
{
  static const TdadInk inks[TDAD_N_TONES] = { [TDAD_TONE_AMBER] = TDAD_INK_AMBER,
                                              [TDAD_TONE_RED] = TDAD_INK_RED,
                                              [TDAD_TONE_GREEN] = TDAD_INK_GREEN };
  g_autofree char *facts = tdad_story_entry_dup_facts (entry);
  g_autofree char *files = tdad_text_list_strings ((const char *const *)entry->files);

  tdad_console_print (stdout, TDAD_INK_DIM, "  %5s  ", time);
  tdad_console_print (stdout, inks[entry->tone], "%s", entry->title);
  tdad_console_print (stdout, TDAD_INK_DIM, "%s%s\n", *facts != '\0' ? " · " : "", facts);
  if (entry->quote != NULL)
    tdad_console_print (stdout, TDAD_INK_BOLD, INDENT "“%s”\n", entry->quote);
  if (entry->detail != NULL)
    tdad_console_print (stdout, TDAD_INK_PLAIN, INDENT "%s\n", entry->detail);
  if (entry->files[0] != NULL)
    tdad_console_print (stdout, TDAD_INK_DIM, INDENT "%s %s\n", _("Changed:"), files);
  if (entry->log_file != NULL && entry->kind == TDAD_STORY_STEP)
    tdad_console_print (stdout, TDAD_INK_DIM, INDENT "%s %s\n", _("Log:"), entry->log_file);
}

void
tdad_cli_print_story (const TdadStory *story)
{
  g_autofree char *totals = tdad_story_dup_totals (story);
  g_autofree char *last_day = NULL;

  if (story->entries->len == 0)
    return;
  tdad_console_print (stdout, TDAD_INK_BOLD, "\n%s", _("Story"));
  tdad_console_print (stdout, TDAD_INK_DIM, "%s%s\n", *totals != '\0' ? " · " : "", totals);
  for (guint i = 0; i < story->entries->len; i++) {
    const TdadStoryEntry *entry = story->entries->pdata[i];
    g_autoptr (GDateTime) at = entry->at != 0 ? g_date_time_new_from_unix_local (entry->at) : NULL;
    g_autofree char *day = at != NULL ? g_date_time_format (at, "%F") : NULL;
    g_autofree char *time = at != NULL ? g_date_time_format (at, "%R") : g_strdup ("");

    if (day != NULL && g_strcmp0 (day, last_day) != 0) {
      tdad_console_print (stdout, TDAD_INK_DIM, "  %s\n", day);
      g_free (last_day);
      last_day = g_steal_pointer (&day);
    }
    print_entry (entry, time);
  }
}
