#pragma once
#include "base/tdad-json.h"

/* One tool call of an agent that speaks the Agent Client Protocol. The agent describes a call bit
 * by bit, over several messages. */
typedef struct {
  char *id;
  char *kind;        /* the protocol's: `read`, `edit`, `execute`…; NULL until it is known */
  char *title;       /* may be NULL */
  char *command;     /* a shell line; NULL unless it is known */
  char *odd_input;   /* as JSON, if it may run more than its command shows; else NULL */
  GHashTable *paths; /* every file and folder that it has named */
  char *first_path;  /* may be NULL */
  GString *output;   /* the start of what a command has printed, where that comes in pieces */
  gboolean is_shown;
  gboolean is_over;
} TdadAcpCall;

TdadAcpCall *tdad_acp_call_new (const char *id);
void tdad_acp_call_free (TdadAcpCall *self);

/* Takes in what a `tool_call`, a `tool_call_update` or a request for permission says. A title may
 * be the model's own description, so it counts as the command only with @title_is_command. */
void tdad_acp_call_update (TdadAcpCall *self, JsonObject *update, gboolean title_is_command);

/* The command, else the file, else the title. */
const char *tdad_acp_call_get_subject (const TdadAcpCall *self, const char *root);

/* All that a person must see to allow it: the subject, any odd input and the other paths, each on
 * its own line. Control characters are spelled out. */
char *tdad_acp_call_describe (const TdadAcpCall *self, const char *root);

/* Whether it only reads or edits the files of the project at @root, or runs allowed @commands. */
gboolean tdad_acp_call_is_allowed (const TdadAcpCall *self, const char *root,
                                   const char *const *commands);
