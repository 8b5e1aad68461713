#pragma once
#include "runner/evidence/tdad-lines.h"
#include <json-glib/json-glib.h>

/* What was seen while one test ran. Text is plain UTF-8 of bounded length, or NULL. Files are
 * relative to the project's root, and lines count from 1. */

typedef struct {
  char *file;
  guint line;
  char *function;
} TdadFrame;

typedef struct {
  char *method;
  char *url;
  guint status; /* 0 if no response came */
  char *error;  /* why none came */
  char *request_body;
  char *response_body;
  guint duration_ms;
} TdadApiCall;

typedef struct {
  char *level; /* `error` or `warning` */
  char *text;
  char *location;
} TdadConsoleEntry;

typedef enum {
  TDAD_EXECUTED_SOURCE,
  TDAD_EXECUTED_BUILT,   /* it ran, and no source map leads from it to its source */
  TDAD_EXECUTED_GUESSED, /* may be the source of such a file; it has no lines */
} TdadExecutedOrigin;

typedef struct {
  char *file;
  GArray *lines;  /* TdadLineRange: in order, and apart */
  GArray *called; /* those that ran in a call, not as the file loaded; empty if that is not known */
  GArray *changed; /* the file's lines that changed since the test last passed, run or not */
  gboolean in_browser;
  gboolean only_loaded; /* none of its functions was called */

  /* Set by tdad_cortex_rank(). */
  TdadExecutedOrigin origin;
  guint stack_line;     /* the innermost frame in this file, or 0 */
  GArray *only_failing; /* TdadLineRange: those of @lines that no passing test reached;
                         * empty if no test of the same kind passed */
} TdadExecutedFile;

typedef struct {
  GPtrArray *frames;      /* TdadFrame, innermost first */
  char *output;           /* what the test itself printed */
  GPtrArray *api_calls;   /* TdadApiCall, oldest first */
  GPtrArray *console;     /* TdadConsoleEntry, oldest first */
  GPtrArray *page_errors; /* char *: message and stack */
  char *caught_errors;    /* those that the test or its helpers caught */
  char *server_output;    /* during this test */
  char *snapshot;         /* the page as the test left it: accessibility tree, else HTML */
  char *action_result;    /* given to tdadTrace.setActionResult(), else an action's refusal */
  GPtrArray *executed;    /* TdadExecutedFile; once ranked, the likeliest culprit is first */
  char *trace_file;
  char *screenshot_file;
} TdadCapture;

void tdad_capture_init (TdadCapture *self);
void tdad_capture_clear (TdadCapture *self);

/* Both take any file. Ranking drops those that are not the project's own, and makes absolute
 * paths relative. Lines may come in any order, and may overlap. */
void tdad_capture_add_frame (TdadCapture *self, const char *file, guint line, const char *function);
void tdad_capture_add_executed (TdadCapture *self, const char *file, guint first, guint last);

/* The entry for @file, which is made first if there is none. */
TdadExecutedFile *tdad_capture_ensure_executed (TdadCapture *self, const char *file);

/* The lines that ran in calls. If there are none, or nobody knows which, all that ran. */
const GArray *tdad_executed_file_get_main_lines (const TdadExecutedFile *self);

/* The changed lines that ran. Free it. */
GArray *tdad_executed_file_dup_changed_and_run (const TdadExecutedFile *self);

/* Where to start reading: in the stack, else at what changed, else at what only failing tests ran.
 * 0 if nothing ran. */
guint tdad_executed_file_get_likeliest_line (const TdadExecutedFile *self);

gboolean tdad_api_call_failed (const TdadApiCall *self);

/* Its URL without scheme and host. */
const char *tdad_api_call_get_path (const TdadApiCall *self);

/* Calls @edit on each piece of captured text that is not NULL; paths are not among them. */
void tdad_capture_edit_text (TdadCapture *self, void (*edit) (char **text, gpointer data),
                             gpointer data);

/* As members of the test's own object. What is empty is left out. */
void tdad_capture_to_json (const TdadCapture *self, JsonObject *json);
void tdad_capture_add_from_json (TdadCapture *self, JsonObject *json);
