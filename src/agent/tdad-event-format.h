#pragma once
#include "agent/tdad-transcript.h"
#include "base/tdad-json.h"

/* How to read what one agent program prints when it is unattended. A failure is taken only from
 * what the program says itself, never from the model's text or a tool's output. */
typedef struct {
  const char *name; /* as a preset's "format" has it */

  /* A line that holds a JSON object. @type is never NULL. NULL if the program prints none. */
  void (*read_event) (TdadTranscript *transcript, const char *type, JsonObject *event);

  /* Any other line, as plain text. Returns whether it has been shown. May be NULL. */
  gboolean (*read_line) (TdadTranscript *transcript, const char *line);

  /* @folder is the task's. May be NULL. */
  void (*read_exit) (TdadTranscript *transcript, int exit_code, const char *folder);

  gboolean fails_with_zero; /* its exit code says nothing */

  /* Blocks. For a program that works better through ACP: whether the project at @root needs this
   * format all the same. NULL if it always does. */
  gboolean (*is_needed) (const char *root);
} TdadEventFormat;

/* For the formats. Every object and text may be NULL. */

gboolean tdad_event_has (JsonObject *object, const char *name, const char *value);

/* A count or a time; 0 if it is absent or absurd. */
gint64 tdad_event_get_count (JsonObject *object, const char *name);

/* The command, file or pattern among a tool's arguments. */
const char *tdad_event_get_subject (JsonObject *arguments);

/* Ends @transcript with the failure that tdad_failure_classify() finds. */
void tdad_event_fail (TdadTranscript *transcript, const char *code, gint64 http_status,
                      const char *message);
