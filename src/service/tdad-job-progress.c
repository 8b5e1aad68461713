#include "service/tdad-job-progress.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git-status.h"

#define TAIL_BYTES 8192
#define MAX_ACTION_CHARS 200

/* Files are stamped by a clock that lags by up to one tick of the kernel. */
#define STAMP_LAG_MS 20

/* As transcripts begin a tool call, and as most agents' own interfaces do. */
#define CALL_MARK "^(●|⏺) +"

TdadJobStage
tdad_job_stage_derive (const TdadJobSigns *signs)
{
  if (signs->has_agent)
    return TDAD_JOB_STAGE_RUNNING;
  if (signs->activity == TDAD_ACTIVITY_STAGED)
    return TDAD_JOB_STAGE_STAGED;
  if (tdad_activity_is_busy (signs->activity))
    return TDAD_JOB_STAGE_RUNNING;
  if (signs->activity == TDAD_ACTIVITY_QUEUED || signs->activity == TDAD_ACTIVITY_BLOCKED)
    return TDAD_JOB_STAGE_QUEUED;
  return signs->took_part ? TDAD_JOB_STAGE_ENDED : TDAD_JOB_STAGE_ABSENT;
}

char *
tdad_output_dup_last_action (const char *output, gsize length)
{
  gsize skipped = length - MIN (length, TAIL_BYTES);
  g_autofree char *tail = g_utf8_make_valid (output + skipped, (gssize)(length - skipped));
  /* A progress bar starts its line again. */
  g_autofree char *plain = tdad_text_from_output (g_strdelimit (tail, "\r", '\n'), strlen (tail));
  g_auto (GStrv) lines = g_strsplit (plain, "\n", -1);
  g_autoptr (GRegex) call = g_regex_new (CALL_MARK "(.+)", 0, 0, NULL);
  const char *last = "";

  for (guint i = g_strv_length (lines); i-- > 0;) {
    g_autoptr (GMatchInfo) match = NULL;

    if (g_regex_match (call, lines[i], 0, &match)) {
      g_autofree char *action = g_match_info_fetch (match, 2);

      return tdad_text_to_line (action, MAX_ACTION_CHARS);
    }
    if (*last == '\0' && !tdad_text_is_blank (lines[i]))
      last = lines[i];
  }
  return tdad_text_to_line (last, MAX_ACTION_CHARS);
}

/* A file that is gone was deleted when its folder, or the nearest one that is left, changed. */
static gint64
find_change_time (const char *folder, const char *path)
{
  gint64 time = tdad_file_get_change_time (folder, path);
  g_autofree char *parent = g_path_get_dirname (path);

  return time != 0 || g_str_equal (parent, path) ? time : find_change_time (folder, parent);
}

GPtrArray *
tdad_job_list_fresh_changes (const char *folder, gint64 since)
{
  g_autoptr (TdadGitStatus) status = tdad_git_status_take (folder, NULL);
  g_autoptr (GPtrArray) changed
      = status != NULL ? tdad_git_status_list_changed (status, NULL) : NULL;
  GPtrArray *fresh = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; changed != NULL && i < changed->len; i++)
    if (find_change_time (folder, changed->pdata[i]) / 1000 >= since - STAMP_LAG_MS)
      g_ptr_array_add (fresh, tdad_text_to_line (changed->pdata[i], G_MAXINT));
  return fresh;
}
