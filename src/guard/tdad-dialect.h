#pragma once
#include <glib.h>

typedef enum {
  TDAD_HOOK_START,
  TDAD_HOOK_PROMPT,
  TDAD_HOOK_BEFORE_TOOL,
  TDAD_HOOK_AFTER_TOOL,
  TDAD_HOOK_AFTER_FAILED_TOOL,
  TDAD_HOOK_STOP,
  TDAD_HOOK_END,
  TDAD_HOOK_IGNORED,
} TdadHookEvent;

#define TDAD_N_HOOK_EVENTS 7

/* Agents kill a hook after this long, and most then let the edit through. */
#define TDAD_HOOK_SECONDS 600

typedef enum {
  TDAD_DIALECT_CLAUDE,
  TDAD_DIALECT_GEMINI,
  TDAD_DIALECT_CODEX,
  TDAD_DIALECT_COPILOT,
  TDAD_DIALECT_CURSOR,
  TDAD_DIALECT_OPENCODE,
} TdadDialectKind;

#define TDAD_N_DIALECTS 6

/* How one agent calls hooks. */
typedef struct {
  TdadDialectKind kind;
  const char *id; /* its preset's */
  const char *label;
  const char *settings_file;              /* in a project */
  const char *events[TDAD_N_HOOK_EVENTS]; /* NULL for one that it lacks */
  const char *tools;                      /* a matcher for those that change files; may be NULL */
  const char *project_variable;           /* names the folder that it started in; may be NULL */
  const char *caveat;                     /* for whoever installs it; untranslated; may be NULL */
} TdadDialect;

const TdadDialect *tdad_dialect_get (TdadDialectKind kind);

/* The errors of both list the names that there are. */
const TdadDialect *tdad_dialect_find (const char *id, GError **error);
gboolean tdad_dialect_find_event (const TdadDialect *self, const char *name, TdadHookEvent *event,
                                  GError **error);

/* What a hook says, in no dialect. */
typedef struct {
  gboolean refuses; /* denies the edit, or blocks the stop */
  char *text;       /* the reason, or else context for the model; may be NULL */
} TdadHookResponse;

void tdad_hook_response_clear (TdadHookResponse *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadHookResponse, tdad_hook_response_clear)

/* What to print; NULL for nothing. */
char *tdad_dialect_format_response (const TdadDialect *self, TdadHookEvent event,
                                    const TdadHookResponse *response);
