#include "forge/tdad-forge-api.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-folders.h"
#include "base/tdad-json.h"
#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "process/tdad-wait.h"
#include <glib/gi18n.h>

#define TIMEOUT_MS 60000
#define PAGE_SIZE 100
#define MAX_PAGES 10
#define MAX_COMPLAINT_CHARS 300
#define SCRATCH_FOLDER TDAD_STATE_FOLDER "/forge"

/* A TdadProcess captures one stream, which is needed for error messages. So the answer goes to a
 * file. */
#define OUTPUT_TO_FILE "exec \"$@\" > \"$0\""

typedef struct {
  const char *method;
  const char *endpoint;
  JsonObject *body;   /* or NULL */
  const char *option; /* one more, or NULL */
} Request;

static GStrv
dup_argv (const TdadForgeApi *self, const Request *request, const char *input, const char *output)
{
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();

  g_strv_builder_add_many (argv, "/bin/sh", "-c", OUTPUT_TO_FILE, output, self->program, "api",
                           request->endpoint, "--method", request->method, request->option, NULL);
  if (self->host != NULL)
    g_strv_builder_add_many (argv, "--hostname", self->host, NULL);
  if (request->body != NULL)
    g_strv_builder_add_many (argv, "--header", "Content-Type: application/json", "--input", input,
                             NULL);
  return g_strv_builder_end (argv);
}

/* A refusal's details are only in the answer. */
static void
explain (const TdadForgeApi *self, TdadProcess *process, GBytes *answer, GError **error)
{
  g_autofree char *complaint = tdad_process_dup_tail (process);
  g_autofree char *body = answer != NULL ? tdad_text_from_output (g_bytes_get_data (answer, NULL),
                                                                  g_bytes_get_size (answer))
                                         : NULL;
  g_autofree char *detail = tdad_text_capture ("\"errors\".*?\"message\": ?\"([^\"]+)", body);
  g_autofree char *whole = g_strjoin (" ", complaint, detail, NULL);
  g_autofree char *words = tdad_mask_last_words (self->root, whole, MAX_COMPLAINT_CHARS);

  if (strstr (complaint, "HTTP 404") != NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _("%s finds no %s, or your login may not see it (%s)"), self->program,
                 self->repository, words);
  else if (g_regex_match_simple ("HTTP 401|auth login|GH_TOKEN", complaint, 0, 0))
    tdad_fail_cannot_run (error, _("%s is not logged in; run `%s auth login`"), self->program,
                          self->program);
  else if (strstr (complaint, "HTTP 403") != NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                 _("the forge refused a request (%s)"), words);
  else if (strstr (complaint, "HTTP ") != NULL)
    tdad_fail_cannot_run (error, _("the forge refused a request (%s)"), words);
  else
    tdad_fail_cannot_run (error, _("%s could not reach the forge (%s)"), self->program, words);
}

static GBytes *
run_in (const TdadForgeApi *self, const Request *request, const char *folder, GError **error)
{
  static const char *const variables[] = { "NO_COLOR=1", "CLICOLOR_FORCE=0",        "GH_FORCE_TTY=",
                                           "GH_DEBUG=0", "GLAB_CHECK_UPDATE=false", NULL };
  g_autofree char *input = g_build_filename (folder, "request", NULL);
  g_autofree char *output = g_build_filename (folder, "answer", NULL);
  g_autofree char *body = request->body != NULL ? tdad_json_format (request->body) : g_strdup ("");
  g_auto (GStrv) argv = dup_argv (self, request, input, output);
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (self->cancel);
  g_autoptr (TdadProcess) process
      = tdad_file_write_text (folder, "request", body, error)
            ? tdad_process_start (&(TdadLaunch){ (const char *const *)argv, self->root, variables,
                                                 .flags = TDAD_PROCESS_UNCONFINED },
                                  error)
            : NULL;

  if (process == NULL)
    return NULL;

  TdadWaitEnd end = tdad_waiter_wait (waiter, process, TIMEOUT_MS);
  tdad_waiter_finish (waiter, process);
  if (end == TDAD_WAIT_DONE && tdad_process_get_exit_code (process) == 0)
    return tdad_file_read (folder, "answer", error);

  g_autoptr (GBytes) answer = tdad_file_read (folder, "answer", NULL);
  if (end == TDAD_WAIT_TIMED_OUT)
    tdad_fail_cannot_run (error, _("%s got no answer from the forge within a minute"),
                          self->program);
  else if (!g_cancellable_set_error_if_cancelled (self->cancel, error))
    explain (self, process, answer, error);
  return NULL;
}

static GBytes *
run (const TdadForgeApi *self, const Request *request, GError **error)
{
  g_autofree char *folder = g_build_filename (self->root, SCRATCH_FOLDER, NULL);
  GBytes *answer = tdad_file_make_folder (self->root, SCRATCH_FOLDER, error)
                       ? run_in (self, request, folder, error)
                       : NULL;

  tdad_file_remove_tree (folder, "request");
  tdad_file_remove_tree (folder, "answer");
  return answer;
}

/* Returns an object whose member `answer` is the forge's answer, because that answer may be a
 * list. */
static JsonObject *
ask (const TdadForgeApi *self, const Request *request, GError **error)
{
  g_autoptr (GBytes) bytes = run (self, request, error);

  if (bytes == NULL)
    return NULL;

  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autofree char *wrapped = g_strconcat ("{\"answer\": ", text, "}", NULL);
  JsonObject *json = tdad_json_parse (wrapped, NULL);
  if (json == NULL)
    tdad_fail_cannot_run (error, _("%s gave an answer that TDAD cannot read"), self->program);
  return json;
}

static JsonObject *
ask_for_object (const TdadForgeApi *self, const Request *request, GError **error)
{
  g_autoptr (JsonObject) json = ask (self, request, error);
  JsonObject *answer = tdad_json_get_object (json, "answer");

  if (json != NULL && answer == NULL)
    tdad_fail_cannot_run (error, _("%s gave an answer that TDAD cannot read"), self->program);
  return answer != NULL ? json_object_ref (answer) : NULL;
}

#define DECLARE_ENDPOINT()                                                                         \
  va_list args;                                                                                    \
  va_start (args, format);                                                                         \
  g_autofree char *rest = g_strdup_vprintf (format, args);                                         \
  va_end (args);                                                                                   \
  g_autofree char *endpoint = g_strconcat (self->repository, rest, NULL)

JsonObject *
tdad_forge_api_get (const TdadForgeApi *self, GError **error, const char *format, ...)
{
  DECLARE_ENDPOINT ();

  return ask_for_object (self, &(Request){ "GET", .endpoint = endpoint }, error);
}

JsonObject *
tdad_forge_api_send (const TdadForgeApi *self, const char *method, JsonObject *body, GError **error,
                     const char *format, ...)
{
  DECLARE_ENDPOINT ();

  return ask_for_object (self, &(Request){ method, endpoint, .body = body }, error);
}

JsonArray *
tdad_forge_api_list (const TdadForgeApi *self, const char *member, GError **error,
                     const char *format, ...)
{
  DECLARE_ENDPOINT ();
  g_autoptr (JsonArray) all = json_array_new ();

  for (guint page = 1, count = PAGE_SIZE; count == PAGE_SIZE && page <= MAX_PAGES; page++) {
    g_autofree char *paged
        = g_strdup_printf ("%s%cper_page=%d&page=%u", endpoint,
                           strchr (rest, '?') != NULL ? '&' : '?', PAGE_SIZE, page);
    g_autoptr (JsonObject) json = ask (self, &(Request){ "GET", .endpoint = paged }, error);
    JsonArray *list = member != NULL
                          ? tdad_json_get_array (tdad_json_get_object (json, "answer"), member)
                          : tdad_json_get_array (json, "answer");

    if (json == NULL)
      return NULL;
    count = tdad_json_length (list);
    for (guint i = 0; i < count; i++)
      if (tdad_json_object_at (list, i) != NULL)
        json_array_add_object_element (all, json_object_ref (tdad_json_object_at (list, i)));
  }
  return g_steal_pointer (&all);
}

char *
tdad_forge_api_read_log (const TdadForgeApi *self, const char *format, ...)
{
  DECLARE_ENDPOINT ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) log = run (self, &(Request){ "GET", .endpoint = endpoint }, &error);

  /* Newer versions of gh want this for a log in colour, and older ones do not know it. */
  if (log == NULL && strstr (error->message, "--allow-escape-sequences") != NULL)
    log = run (self, &(Request){ "GET", endpoint, .option = "--allow-escape-sequences" }, NULL);
  return log != NULL ? tdad_text_from_output (g_bytes_get_data (log, NULL), g_bytes_get_size (log))
                     : NULL;
}
