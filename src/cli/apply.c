#include "base/tdad-error.h"
#include "chat/tdad-chat-apply.h"
#include "chat/tdad-chat-undo.h"
#include "cli/tdad-cli.h"
#include <errno.h>
#include <unistd.h>

static gboolean dry_run;
static gboolean force;
static gboolean undo;

static const GOptionEntry options[] = {
  { "dry-run", 'n', 0, G_OPTION_ARG_NONE, &dry_run, N_("Show the diff, and write nothing"), NULL },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_("Also write files that need your consent"),
    NULL },
  { "undo", 0, 0, G_OPTION_ARG_NONE, &undo, N_("Undo the last answer"), NULL },
  G_OPTION_ENTRY_NULL,
};

/* Reads one byte past the limit, so that the parser can refuse what is too long. */
static char *
read_answer (const char *file, GError **error)
{
  gsize most = (gsize)TDAD_CHAT_ANSWER_LIMIT_MB * 1024 * 1024 + 1;
  gboolean is_stdin = file == NULL || g_str_equal (file, "-");
  const char *name = is_stdin ? _("standard input") : file;
  g_autofree char *text = g_malloc (most + 1);
  FILE *stream = is_stdin ? stdin : fopen (file, "re");

  if (is_stdin && isatty (STDIN_FILENO))
    tdad_console_print (stderr, TDAD_INK_DIM, "%s\n", _("Paste the answer, then press Ctrl+D."));

  gsize length = stream != NULL ? fread (text, 1, most, stream) : 0;
  int code = stream == NULL || ferror (stream) ? errno : 0;
  if (stream != NULL && !is_stdin)
    fclose (stream);
  text[length] = '\0';
  if (code != 0)
    tdad_fail_invalid (error, "%s: %s", name, g_strerror (code));
  else if (strlen (text) < most && !g_utf8_validate_len (text, length, NULL))
    tdad_fail_invalid (error, _("%s: is not UTF-8 text"), name);
  else
    return g_steal_pointer (&text);
  return NULL;
}

static void
print_outcome (const TdadChatPreview *preview)
{
  guint count = preview->changes->len;

  if (preview->n_unlabelled > 0)
    tdad_console_print (stderr, TDAD_INK_AMBER,
                        ngettext ("Skipped %u code block that names no file.\n",
                                  "Skipped %u code blocks that name no file.\n",
                                  preview->n_unlabelled),
                        preview->n_unlabelled);
  if (count == 0)
    tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n", _("The answer changes nothing."));
  else if (!dry_run)
    tdad_console_print (stderr, TDAD_INK_PLAIN,
                        ngettext ("Wrote %u file. `tdad apply --undo` undoes that.\n",
                                  "Wrote %u files. `tdad apply --undo` undoes that.\n", count),
                        count);
}

/* Returns whether any change needs the user's consent. */
static gboolean
print_warnings (GPtrArray *changes)
{
  gboolean needs_consent = FALSE;

  for (guint i = 0; i < changes->len; i++) {
    const TdadChatChange *change = changes->pdata[i];

    if (change->warning != NULL)
      tdad_console_print (stderr, TDAD_INK_AMBER, "%s: %s\n", change->path, change->warning);
    needs_consent |= change->needs_consent;
  }
  return needs_consent;
}

static gboolean
apply (TdadTransaction *edit, const char *answer, GError **error)
{
  g_autoptr (TdadChatPreview) preview
      = tdad_chat_preview (tdad_transaction_get_project (edit), answer, error);

  if (preview == NULL)
    return FALSE;
  for (guint i = 0; i < preview->changes->len; i++)
    tdad_console_print_diff (((TdadChatChange *)preview->changes->pdata[i])->diff);
  if (print_warnings (preview->changes) && !force && !dry_run)
    return tdad_fail_invalid (error, "%s",
                              _("nothing was written. Read the diff; if it is right, apply it "
                                "with --force"));
  if (!dry_run && !tdad_chat_apply_in (edit, answer, preview->fingerprint, error))
    return FALSE;
  print_outcome (preview);
  return TRUE;
}

static gboolean
undo_last (TdadTransaction *edit, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_chat_undo_in (edit, error);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    tdad_console_print (stdout, TDAD_INK_PLAIN, _("Restored %s\n"), (char *)paths->pdata[i]);
  return paths != NULL;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autofree char *answer = NULL;
  g_autoptr (TdadTransaction) edit = NULL;

  if (undo && (dry_run || force || arguments[0] != NULL)) {
    tdad_fail_invalid (error, "%s", _("--undo takes no file and no other option"));
    return TDAD_EXIT_INVALID;
  }
  if ((!undo && (answer = read_answer (arguments[0], error)) == NULL)
      || (edit = tdad_transaction_begin (root, error)) == NULL)
    return TDAD_EXIT_INVALID;

  g_autoptr (TdadJournal) done = tdad_transaction_finish (edit, undo ? undo_last (edit, error)
                                                                     : apply (edit, answer, error));
  return done != NULL ? TDAD_EXIT_DONE : TDAD_EXIT_INVALID;
}

const TdadCliCommand tdad_cli_apply = {
  .name = "apply",
  .arguments = "[FILE]",
  .summary = N_("Show and write the files in a chat’s answer"),
  .max_arguments = 1,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
