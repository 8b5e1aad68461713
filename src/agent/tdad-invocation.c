#include "agent/tdad-invocation.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include <glib/gstdio.h>

static char *
dup_relative_folder (const TdadTask *task)
{
  g_autofree char *folder = g_path_get_dirname (task->task_file);

  /* A task on the whole project lies directly in .tdad/, which is committed. */
  return g_strdup (g_str_equal (folder, TDAD_FOLDER) ? TDAD_FOLDER "/tasks" : folder);
}

char *
tdad_invocation_dup_folder (const TdadTask *task)
{
  g_autofree char *folder = dup_relative_folder (task);

  return g_build_filename (task->root, folder, NULL);
}

char *
tdad_invocation_read_prompt (const TdadPreset *preset, const TdadTask *task, GError **error)
{
  g_autofree char *text = tdad_file_read_text (task->root, task->task_file, error);

  return text != NULL ? g_strjoin ("\n", text, preset->note, NULL) : NULL;
}

static GStrv
dup_argv (const TdadPreset *preset, const TdadTask *task)
{
  g_autofree char *file = g_build_filename (task->root, task->task_file, NULL);
  g_autofree char *done_file = g_build_filename (task->root, task->done_file, NULL);
  g_autofree char *order = g_strdup_printf ("Read %s and do the task that it describes.", file);
  g_autofree char *prompt = g_strjoin (" ", order, preset->note, NULL);
  /* Relative, because Gemini CLI splits a path at its commas. */
  g_autofree char *folder = dup_relative_folder (task);
  g_autofree char *root = tdad_json_quote (task->root);
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();

  for (guint i = 0; preset->argv[i] != NULL; i++) {
    g_autofree char *argument
        = tdad_text_fill (preset->argv[i], "file", file, "prompt", prompt, "folder", folder,
                          "quotedRoot", root, "doneFile", done_file, NULL);
    g_strv_builder_add (argv, argument);
  }
  if (task->arguments != NULL)
    g_strv_builder_addv (argv, (const char **)task->arguments);
  g_strv_builder_addv (argv, (const char **)preset->allow_argv);
  return g_strv_builder_end (argv);
}

static GStrv
dup_variables (const TdadPreset *preset, const TdadTask *task)
{
  g_auto (GStrv) own = tdad_task_dup_variables (task);
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();

  g_strv_builder_addv (all, (const char **)own);
  g_strv_builder_addv (all, (const char **)preset->variables);
  /* The window's terminal has true colour, and Gemini CLI warns unless it is told so. */
  if (preset->is_interactive)
    g_strv_builder_add (all, "COLORTERM=truecolor");
  return g_strv_builder_end (all);
}

static gboolean
prepare_folder (const TdadPreset *preset, const TdadTask *task, GError **error)
{
  g_autofree char *folder = dup_relative_folder (task);
  g_autofree char *file = g_build_filename (folder, preset->rules_file, NULL);

  return tdad_file_make_folder (task->root, folder, error)
         && (preset->rules_file == NULL
             || tdad_file_write_text (task->root, file, preset->rules, error));
}

static TdadProcess *
start (const TdadPreset *preset, const TdadTask *task, const char *input_file, GError **error)
{
  g_auto (GStrv) argv = dup_argv (preset, task);
  g_auto (GStrv) variables = dup_variables (preset, task);

  return tdad_process_start (&(TdadLaunch){ .argv = (const char *const *)argv,
                                            .folder = task->root,
                                            .variables = (const char *const *)variables,
                                            .flags = preset->input == TDAD_INPUT_ACP
                                                         ? TDAD_PROCESS_SPLIT
                                                         : TDAD_PROCESS_PTY,
                                            .input_file = input_file,
                                            .sandbox = task->sandbox },
                             error);
}

static TdadProcess *
start_with_messages (const TdadPreset *preset, const TdadTask *task, TdadMessagePipe **messages,
                     GError **error)
{
  g_autofree char *folder = tdad_invocation_dup_folder (task);
  g_autofree char *path = g_build_filename (folder, "messages", NULL);

  if ((*messages = tdad_message_pipe_new (path, error)) == NULL)
    return NULL;

  TdadProcess *process = start (preset, task, path, error);
  /* A program that searched the folder would block on the pipe, and consume a message. */
  g_unlink (path);
  return process;
}

TdadProcess *
tdad_invocation_start (const TdadPreset *preset, const TdadTask *task, TdadMessagePipe **messages,
                       GError **error)
{
  g_autofree char *task_file = g_build_filename (task->root, task->task_file, NULL);

  if (!prepare_folder (preset, task, error))
    return NULL;
  if (tdad_preset_reads_json (preset))
    return start_with_messages (preset, task, messages, error);
  return start (preset, task, preset->input == TDAD_INPUT_TASK ? task_file : NULL, error);
}
