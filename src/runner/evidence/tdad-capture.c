#include "runner/evidence/tdad-capture.h"

#include "base/tdad-text.h"
#include "runner/evidence/tdad-lines.h"

#define MAX_NAME_CHARS 400

static void
free_frame (gpointer data)
{
  TdadFrame *frame = data;

  g_free (frame->file);
  g_free (frame->function);
  g_free (frame);
}

static void
free_call (gpointer data)
{
  TdadApiCall *call = data;

  g_free (call->method);
  g_free (call->url);
  g_free (call->error);
  g_free (call->request_body);
  g_free (call->response_body);
  g_free (call);
}

static void
free_entry (gpointer data)
{
  TdadConsoleEntry *entry = data;

  g_free (entry->level);
  g_free (entry->text);
  g_free (entry->location);
  g_free (entry);
}

static void
free_executed (gpointer data)
{
  TdadExecutedFile *executed = data;

  g_free (executed->file);
  g_array_unref (executed->lines);
  g_array_unref (executed->called);
  g_array_unref (executed->changed);
  g_array_unref (executed->only_failing);
  g_free (executed);
}

void
tdad_capture_init (TdadCapture *self)
{
  *self = (TdadCapture){
    .frames = g_ptr_array_new_with_free_func (free_frame),
    .api_calls = g_ptr_array_new_with_free_func (free_call),
    .console = g_ptr_array_new_with_free_func (free_entry),
    .page_errors = g_ptr_array_new_with_free_func (g_free),
    .executed = g_ptr_array_new_with_free_func (free_executed),
  };
}

void
tdad_capture_clear (TdadCapture *self)
{
  g_ptr_array_unref (self->frames);
  g_ptr_array_unref (self->api_calls);
  g_ptr_array_unref (self->console);
  g_ptr_array_unref (self->page_errors);
  g_ptr_array_unref (self->executed);
  g_free (self->output);
  g_free (self->caught_errors);
  g_free (self->server_output);
  g_free (self->snapshot);
  g_free (self->action_result);
  g_free (self->trace_file);
  g_free (self->screenshot_file);
}

void
tdad_capture_add_frame (TdadCapture *self, const char *file, guint line, const char *function)
{
  TdadFrame *frame = g_new0 (TdadFrame, 1);

  frame->file = tdad_text_to_line (file, G_MAXINT);
  frame->line = line;
  if (!tdad_text_is_blank (function))
    frame->function = tdad_text_to_line (function, MAX_NAME_CHARS);
  g_ptr_array_add (self->frames, frame);
}

TdadExecutedFile *
tdad_capture_ensure_executed (TdadCapture *self, const char *file)
{
  for (guint i = self->executed->len; i-- > 0;)
    if (g_str_equal (((TdadExecutedFile *)self->executed->pdata[i])->file, file))
      return self->executed->pdata[i];

  TdadExecutedFile *executed = g_new0 (TdadExecutedFile, 1);
  executed->file = g_strdup (file);
  executed->lines = tdad_lines_new ();
  executed->called = tdad_lines_new ();
  executed->changed = tdad_lines_new ();
  executed->only_failing = tdad_lines_new ();
  g_ptr_array_add (self->executed, executed);
  return executed;
}

void
tdad_capture_add_executed (TdadCapture *self, const char *file, guint first, guint last)
{
  tdad_lines_add (tdad_capture_ensure_executed (self, file)->lines, first, last);
}

const GArray *
tdad_executed_file_get_main_lines (const TdadExecutedFile *self)
{
  return self->called->len > 0 ? self->called : self->lines;
}

GArray *
tdad_executed_file_dup_changed_and_run (const TdadExecutedFile *self)
{
  g_autoptr (GArray) not_run = tdad_lines_subtract (self->changed, self->lines);

  return tdad_lines_subtract (self->changed, not_run);
}

guint
tdad_executed_file_get_likeliest_line (const TdadExecutedFile *self)
{
  g_autoptr (GArray) changed = tdad_executed_file_dup_changed_and_run (self);
  const GArray *lines = changed->len > 0              ? changed
                        : self->only_failing->len > 0 ? self->only_failing
                                                      : tdad_executed_file_get_main_lines (self);

  return self->stack_line > 0 || lines->len == 0 ? self->stack_line
                                                 : g_array_index (lines, TdadLineRange, 0).first;
}

const char *
tdad_api_call_get_path (const TdadApiCall *self)
{
  const char *host = self->url[0] != '/' ? strstr (self->url, "://") : NULL;
  const char *path = host != NULL ? strchr (host + strlen ("://"), '/') : NULL;

  return path != NULL ? path : self->url;
}

gboolean
tdad_api_call_failed (const TdadApiCall *self)
{
  return self->status == 0 || self->status >= 400;
}

void
tdad_capture_edit_text (TdadCapture *self, void (*edit) (char **text, gpointer data), gpointer data)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();

  g_ptr_array_add (texts, &self->output);
  g_ptr_array_add (texts, &self->caught_errors);
  g_ptr_array_add (texts, &self->server_output);
  g_ptr_array_add (texts, &self->snapshot);
  g_ptr_array_add (texts, &self->action_result);
  for (guint i = 0; i < self->page_errors->len; i++)
    g_ptr_array_add (texts, &self->page_errors->pdata[i]);
  for (guint i = 0; i < self->api_calls->len; i++) {
    TdadApiCall *call = self->api_calls->pdata[i];

    g_ptr_array_add (texts, &call->url);
    g_ptr_array_add (texts, &call->error);
    g_ptr_array_add (texts, &call->request_body);
    g_ptr_array_add (texts, &call->response_body);
  }
  for (guint i = 0; i < self->console->len; i++) {
    g_ptr_array_add (texts, &((TdadConsoleEntry *)self->console->pdata[i])->text);
    g_ptr_array_add (texts, &((TdadConsoleEntry *)self->console->pdata[i])->location);
  }
  for (guint i = 0; i < texts->len; i++)
    if (*(char **)texts->pdata[i] != NULL)
      edit (texts->pdata[i], data);
}
